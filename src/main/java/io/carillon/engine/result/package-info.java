/** Stores what executors report. Any node stores any run's result; the job's owner hears of it by a notice. */
@NullMarked
package io.carillon.engine.result;

import org.jspecify.annotations.NullMarked;

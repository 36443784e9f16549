/** Runs' log files. */
@NullMarked
package io.carillon.executor.impl.log;

import org.jspecify.annotations.NullMarked;

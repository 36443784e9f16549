/** Runs, live and in history. */
@NullMarked
package io.carillon.core.run;

import org.jspecify.annotations.NullMarked;

/** Accepts runs, starts each at most once, and sees it to its end. */
@NullMarked
package io.carillon.executor.impl.run;

import org.jspecify.annotations.NullMarked;

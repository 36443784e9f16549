/** The secrets that an executor offers: finding them, filling them into a parameter, and masking them in what a run says. */
@NullMarked
package io.carillon.executor.impl.secret;

import org.jspecify.annotations.NullMarked;

/** Running fires again. */
@NullMarked
package io.carillon.run.rerun;

import org.jspecify.annotations.NullMarked;

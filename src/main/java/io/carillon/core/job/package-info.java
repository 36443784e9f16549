/** Jobs and their policies. */
@NullMarked
package io.carillon.core.job;

import org.jspecify.annotations.NullMarked;

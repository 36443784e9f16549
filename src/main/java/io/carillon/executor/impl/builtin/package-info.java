/** Scripts, and the {@code command} and {@code http} handlers. */
@NullMarked
package io.carillon.executor.impl.builtin;

import org.jspecify.annotations.NullMarked;

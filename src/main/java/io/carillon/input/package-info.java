/**
 * Strict reading of what people write: JSON bodies, job files and configuration.
 *
 * <p>Every refusal is an {@link io.carillon.input.InvalidInput} that names the field, what was expected and what came.
 * Depends on the JDK alone.
 */
@NullMarked
package io.carillon.input;

import org.jspecify.annotations.NullMarked;

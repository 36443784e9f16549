/** Housekeeping, on connections of its own so that it never holds up a fire. */
@NullMarked
package io.carillon.engine.upkeep;

import org.jspecify.annotations.NullMarked;

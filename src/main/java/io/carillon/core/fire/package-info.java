/** Fires: how they begin, and the one place where they end. */
@NullMarked
package io.carillon.core.fire;

import org.jspecify.annotations.NullMarked;

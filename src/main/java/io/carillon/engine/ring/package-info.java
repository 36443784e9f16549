/** Holds runs until their instant. It never releases one early by the clock that it is given. */
@NullMarked
package io.carillon.engine.ring;

import org.jspecify.annotations.NullMarked;

/** What the engine's verticles have in common: their messages to each other, and the parts that they are all given. */
@NullMarked
package io.carillon.engine.signal;

import org.jspecify.annotations.NullMarked;

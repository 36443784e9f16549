/** Sends runs to executors. It never sends anything again: it says what is known, and dispatch decides. */
@NullMarked
package io.carillon.engine.trigger;

import org.jspecify.annotations.NullMarked;

/** Serves the web console, whose source is under {@code resources/console}. */
@NullMarked
package io.carillon.console;

import org.jspecify.annotations.NullMarked;

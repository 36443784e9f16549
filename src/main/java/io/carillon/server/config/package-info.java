/**
 * A node's settings: defaults, then a file, environment variables and flags, each over the last.
 *
 * <p>No layer guesses types. A value stays as it was typed until its setting reads it.
 */
@NullMarked
package io.carillon.server.config;

import org.jspecify.annotations.NullMarked;

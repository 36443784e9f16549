/**
 * The commands.
 *
 * <p>A command's class holds its flags and little else, so that parsing a command line loads nothing of the server.
 * Whatever a command opens, it opens through a {@link io.carillon.server.Lifetime}, which closes it in reverse order.
 */
@NullMarked
package io.carillon.cli;

import org.jspecify.annotations.NullMarked;

/**
 * Serves the console's files. They are public and hold no data: the console gets all that it shows from the JSON API.
 * Only its own resources and a fixed list of library files can be read.
 */
@NullMarked
package io.carillon.api.console;

import org.jspecify.annotations.NullMarked;

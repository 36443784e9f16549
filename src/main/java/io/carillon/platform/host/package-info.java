/** Files, ports and start-up failures on the machine that runs a command. */
@NullMarked
package io.carillon.platform.host;

import org.jspecify.annotations.NullMarked;

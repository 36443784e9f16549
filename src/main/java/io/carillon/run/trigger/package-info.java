/** Firing jobs on request. */
@NullMarked
package io.carillon.run.trigger;

import org.jspecify.annotations.NullMarked;

/** Reading a run's log. */
@NullMarked
package io.carillon.run.log;

import org.jspecify.annotations.NullMarked;

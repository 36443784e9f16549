/** The routing strategies: pure choices among the executors that they are shown. */
@NullMarked
package io.carillon.engine.routing;

import org.jspecify.annotations.NullMarked;

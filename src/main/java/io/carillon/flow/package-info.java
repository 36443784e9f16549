/** Flows: graphs of jobs that run as one unit. The use cases and routes are here. */
@NullMarked
package io.carillon.flow;

import org.jspecify.annotations.NullMarked;

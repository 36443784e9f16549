/**
 * All that dispatch needs of the world: time, its writes and its calls to executors. A node gives it the real ones, and
 * the simulation gives it virtual ones. Every future and task here completes on dispatch's own thread.
 */
@NullMarked
package io.carillon.engine.port;

import org.jspecify.annotations.NullMarked;

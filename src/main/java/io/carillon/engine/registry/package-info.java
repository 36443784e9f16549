/**
 * Which executors are alive. Heartbeats go to the database, so every node sees the same ones; an executor's silence
 * counts only while some node could have heard it.
 */
@NullMarked
package io.carillon.engine.registry;

import org.jspecify.annotations.NullMarked;

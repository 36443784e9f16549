/**
 * What a node is made of. Each feature is handed the shared parts, and adds its routes, verticles and listeners before
 * the engine starts.
 */
@NullMarked
package io.carillon.cli.feature;

import org.jspecify.annotations.NullMarked;

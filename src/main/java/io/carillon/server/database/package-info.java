/**
 * Getting a database ready for a node: its address, its schema and, if none is given, an embedded server.
 *
 * <p>Everything here blocks, and runs before the node starts or after it has stopped. No message holds a password.
 */
@NullMarked
package io.carillon.server.database;

import org.jspecify.annotations.NullMarked;

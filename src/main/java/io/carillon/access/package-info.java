/**
 * Who is asking: users, their sessions and API tokens, turned into the principal that permissions are checked against.
 */
@NullMarked
package io.carillon.access;

import org.jspecify.annotations.NullMarked;

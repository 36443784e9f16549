/**
 * Notices trouble and tells people.
 *
 * <p>An alert commits with the result that caused it, and a subject has one current alert of each kind, however often
 * the trouble occurs. Everything after that is done by the node that has the first slice, and only through the
 * database, so another node can carry on at any point. A message is sent at least once.
 */
@NullMarked
package io.carillon.alert;

import org.jspecify.annotations.NullMarked;

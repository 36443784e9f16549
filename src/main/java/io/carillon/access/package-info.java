/**
 * Who is asking, and what they may do.
 *
 * <p>{@link io.carillon.access.Principal} makes every decision about permission, against the group of the stored
 * object. What somebody may not see does not exist for them.
 */
@NullMarked
package io.carillon.access;

import org.jspecify.annotations.NullMarked;

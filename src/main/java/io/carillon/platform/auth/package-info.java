/**
 * What a caller may do. {@link io.carillon.platform.auth.Principal} makes every decision about permission, against the
 * group of the stored object. What somebody may not see does not exist for them.
 */
@NullMarked
package io.carillon.platform.auth;

import org.jspecify.annotations.NullMarked;

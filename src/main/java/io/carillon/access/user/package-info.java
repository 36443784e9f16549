/** Users, their passwords and their rights. */
@NullMarked
package io.carillon.access.user;

import org.jspecify.annotations.NullMarked;

/** Logins, their throttling, and sessions. */
@NullMarked
package io.carillon.access.login;

import org.jspecify.annotations.NullMarked;

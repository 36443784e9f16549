/** Logging in, and managing users, sessions and API tokens. A secret leaves here once, when it is made. */
@NullMarked
package io.carillon.service.access;

import org.jspecify.annotations.NullMarked;

/** Sessions, users and API tokens over HTTP. A cookie changes nothing on a request that another site started. */
@NullMarked
package io.carillon.api.access;

import org.jspecify.annotations.NullMarked;

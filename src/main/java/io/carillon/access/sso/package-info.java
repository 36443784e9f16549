/**
 * Single sign-on by OpenID Connect: the code flow with PKCE. It ends in an ordinary session. A sign-in under way is kept
 * only in the browser's cookie, so it may start on one node and end on another.
 */
@NullMarked
package io.carillon.access.sso;

import org.jspecify.annotations.NullMarked;

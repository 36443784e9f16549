/**
 * The HTTP server: a table of endpoints, their bodies and replies, and the OpenAPI document.
 *
 * <p>Every endpoint declares a permission, which is checked before any of the body is read. Every failure is answered
 * with an RFC 9457 problem document.
 */
@NullMarked
package io.carillon.platform.http;

import org.jspecify.annotations.NullMarked;

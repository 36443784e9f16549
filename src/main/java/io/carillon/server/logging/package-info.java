/**
 * The commands' logs: one line per event on standard output, as text or JSON.
 *
 * <p>Set up in code, because reading Logback's XML is a noticeable part of a start.
 */
@NullMarked
package io.carillon.server.logging;

import org.jspecify.annotations.NullMarked;

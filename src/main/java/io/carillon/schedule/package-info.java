/**
 * When things fire: cron, intervals and working-day calendars.
 *
 * <p>Pure and immutable: nothing here reads a clock, a file or the network. Instants are whole milliseconds. Every
 * search is bounded, and counting costs time by the day, never by the instant, so all of it but reading a calendar file
 * may run on an event loop.
 */
@NullMarked
package io.carillon.schedule;

import org.jspecify.annotations.NullMarked;

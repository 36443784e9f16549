/** Named calendars: their use cases, SQL and routes. */
@NullMarked
package io.carillon.calendar;

import org.jspecify.annotations.NullMarked;

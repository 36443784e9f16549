/** Working days, and how a schedule uses them. */
@NullMarked
package io.carillon.schedule.calendar;

import org.jspecify.annotations.NullMarked;

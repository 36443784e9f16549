/** Reads the days of a calendar from a file. */
@NullMarked
package io.carillon.calendar.file;

import org.jspecify.annotations.NullMarked;

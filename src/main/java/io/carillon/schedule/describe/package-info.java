/** Schedules in plain words. */
@NullMarked
package io.carillon.schedule.describe;

import org.jspecify.annotations.NullMarked;

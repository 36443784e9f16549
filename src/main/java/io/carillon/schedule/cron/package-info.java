/** Cron expressions and their instants. */
@NullMarked
package io.carillon.schedule.cron;

import org.jspecify.annotations.NullMarked;

/**
 * The use cases of calendars. A calendar belongs to no group: any editor may make one, and changing one takes an editor
 * in every group that uses it. A change and the rescheduling of its users commit together.
 */
@NullMarked
package io.carillon.service.calendar;

import org.jspecify.annotations.NullMarked;

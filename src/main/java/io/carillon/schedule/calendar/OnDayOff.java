package io.carillon.schedule.calendar;

/** What becomes of an instant that falls on a day off. */
public enum OnDayOff {
    SKIP,
    NEXT,
    PREVIOUS
}

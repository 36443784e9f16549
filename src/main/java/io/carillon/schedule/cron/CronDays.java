package io.carillon.schedule.cron;

import io.carillon.schedule.Instants;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;

/**
 * The dates of a cron expression.
 *
 * @param rules none means every day
 * @param allRules whether a day must match every rule, or just one
 * @param months bit n stands for month n
 * @param years ascending; none means every year
 */
public record CronDays(List<DayRule> rules, boolean allRules, long months, List<Integer> years) {
    public static final long EVERY_MONTH = 0b1_1111_1111_1110;

    public boolean matches(LocalDate date) {
        return matchesMonth(date) && matchesDay(date);
    }

    public boolean matchesMonth(LocalDate date) {
        return (months >> date.getMonthValue() & 1) != 0
                && (years.isEmpty() || Collections.binarySearch(years, date.getYear()) >= 0);
    }

    /** The last year worth searching for a date that is not before the given year. */
    int horizon(int year) {
        // A move to the next working day can carry a date into the year after the last.
        return years.isEmpty() ? year + Instants.SEARCH_YEARS : years.get(years.size() - 1) + 1;
    }

    private boolean matchesDay(LocalDate date) {
        for (DayRule rule : rules) {
            if (rule.matches(date) != allRules) {
                return !allRules;
            }
        }
        return allRules || rules.isEmpty();
    }
}

package io.carillon.schedule.cron;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;

/** A parsed cron expression, shared by all schedules that spell it alike. */
public record Cron(TimesOfDay times, CronDays days) {
    private static final int CACHED = 50_000;
    private static final Cache<String, Cron> PARSED =
            Caffeine.newBuilder().maximumSize(CACHED).executor(Runnable::run).build();

    public static Cron of(String expression) {
        return PARSED.get(expression, CronSyntax::parse);
    }
}

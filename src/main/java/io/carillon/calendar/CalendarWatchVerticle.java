package io.carillon.calendar;

import io.carillon.core.Backend;
import io.carillon.core.job.AlertRules;
import io.carillon.core.job.ExpiringCalendarStore;
import io.carillon.core.job.ExpiringCalendarStore.Expiring;
import io.carillon.core.trouble.Trouble;
import io.carillon.core.trouble.TroubleStore;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;

/** Keeps an alert open for each group that follows a calendar which is running out. */
public final class CalendarWatchVerticle extends VerticleBase {
    private static final long EVERY_MS = Duration.ofSeconds(20).toMillis();

    private final SerialTask watching;

    public CalendarWatchVerticle(Backend backend) {
        watching = new SerialTask(
                "Looking for calendars that run out", () -> backend.database().transaction(tx -> check(tx, backend)));
    }

    @Override
    public Future<?> start() {
        vertx.setPeriodic(EVERY_MS, id -> watching.wake());
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        watching.stop();
        return Future.succeededFuture();
    }

    static Future<Void> check(Tx tx, Backend backend) {
        return ExpiringCalendarStore.list(tx, GroupScope.ALL, LocalDate.ofInstant(backend.now(), backend.zone()))
                .map(found -> found.stream().collect(Collectors.groupingBy(Expiring::groupId)).entrySet().stream()
                        .map(group -> Trouble.of(
                                AlertRules.Event.CALENDAR,
                                group.getKey(),
                                Trouble.WHOLE_GROUP,
                                reason(group.getValue())))
                        .toList())
                .compose(troubles -> TroubleStore.keep(tx, AlertRules.Event.CALENDAR, troubles));
    }

    private static Phrase reason(List<Expiring> calendars) {
        return calendars.stream()
                .limit(5)
                .map(calendar -> Phrase.of(
                        "calendar.runsOut", Words.quote(calendar.name()), calendar.knownThrough(), users(calendar)))
                .reduce((one, other) -> Phrase.of("calendar.also", one, other))
                .orElseThrow();
    }

    private static Phrase users(Expiring calendar) {
        int more = calendar.users() - calendar.usedBy().size();
        Phrase named = Phrase.listing(calendar.usedBy());
        return more > 0 ? Phrase.of("calendar.andMore", named, more) : named;
    }
}

package io.carillon.xxljob.source;

import io.carillon.core.group.ExecutorId;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.Imported.Oddity;
import io.carillon.xxljob.management.GroupFields;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * An installation's definitions at one moment.
 *
 * @param databaseZone that of its {@code datetime} columns
 * @param nextTimes of the jobs that a running admin would fire, in epoch milliseconds
 */
public record Source(Imported definitions, List<Oddity> oddities, ZoneId databaseZone, Map<Long, Long> nextTimes) {
    public static Future<Source> read(Vertx vertx, OldDatabase old, Zones zones, Instant now) {
        return old.snapshot().compose(snapshot -> vertx.executeBlocking(() -> of(snapshot, zones, now)));
    }

    /**
     * Looks for an admin that would go on firing the chosen jobs, and says how it showed. It need not show: another
     * user's sessions may be hidden, and no job may come due while we watch.
     */
    public Future<Optional<String>> signOfLife(
            Vertx vertx, OldDatabase old, Predicate<Imported.Job> chosen, Duration watch) {
        if (definitions.jobs().stream().filter(chosen).noneMatch(job -> nextTimes.containsKey(job.id()))) {
            return Future.succeededFuture(Optional.empty());
        }
        return old.otherSessions()
                .compose(sessions -> sessions.isEmpty()
                        ? vertx.timer(watch.toMillis())
                                .compose(waited -> old.nextTimes())
                                .map(later -> later.equals(nextTimes)
                                        ? Optional.empty()
                                        : Optional.of("its next fire times are still moving"))
                        : Future.succeededFuture(
                                Optional.of("its database is in use by " + String.join(", ", sessions))));
    }

    private static Source of(OldDatabase.Snapshot snapshot, Zones zones, Instant now) {
        List<Oddity> oddities = new ArrayList<>();
        var groups = new OldGroups(snapshot.groups(), oddities::add);
        Set<Long> ids = snapshot.jobs().stream().map(OldRow::id).collect(Collectors.toSet());
        var jobReader = new OldJobs(ids, zones.crons(), now, oddities::add);
        List<Imported.Job> jobs = snapshot.jobs().stream()
                .map(row -> jobReader.read(row, groups.names().get(row.number("job_group"))))
                .toList();
        zones.checkCrons(jobs, oddities::add);
        ZoneId databaseZone = zones.ofColumns(snapshot, now, oddities::add);
        List<Imported.User> users = snapshot.users().stream()
                .map(new OldUsers(groups.names(), oddities::add)::read)
                .toList();
        Map<Long, Long> nextTimes = snapshot.jobs().stream()
                .filter(OldJobs::isFiring)
                .collect(Collectors.toMap(OldRow::id, row -> row.number("trigger_next_time")));
        // From 3.2.0 on, a user's row holds their session.
        boolean newer = snapshot.users().stream().anyMatch(user -> user.has("token"));
        var definitions = new Imported(
                groups.of(jobs),
                jobs,
                users,
                days(snapshot.days(), databaseZone),
                executors(snapshot.registry()),
                snapshot.lastLogId(),
                newer);
        return new Source(definitions, List.copyOf(oddities), databaseZone, nextTimes);
    }

    /**
     * These times are compared only with each other, so that a source that has been down
     * for a while still gives its last executors. An executor registers every 30 s, and XXL-JOB gives it up after three misses.
     */
    private static List<Imported.Registered> executors(List<OldRow> registry) {
        Function<OldRow, LocalDateTime> heard =
                row -> Objects.requireNonNullElse(row.wallTime("update_time"), LocalDate.EPOCH.atStartOfDay());
        LocalDateTime since = registry.stream()
                .map(heard)
                .max(Comparator.naturalOrder())
                .map(last -> last.minusSeconds(90))
                .orElse(LocalDateTime.MAX);
        List<Imported.Registered> executors = new ArrayList<>();
        for (OldRow row : registry) {
            String address = row.text("registry_value");
            if (heard.apply(row).isAfter(since) && GroupFields.isAddress(address)) {
                executors.add(new Imported.Registered(row.text("registry_key"), ExecutorId.address(address)));
            }
        }
        return executors.stream().distinct().toList();
    }

    /** Totals are kept by the hour, so a day's go to its first whole hour. */
    private static List<Imported.Day> days(List<OldRow> reports, ZoneId zone) {
        return reports.stream()
                .filter(report -> report.wallTime("trigger_day") != null)
                .map(report -> new Imported.Day(
                        Objects.requireNonNull(report.time("trigger_day", zone))
                                .plus(59, ChronoUnit.MINUTES)
                                .truncatedTo(ChronoUnit.HOURS),
                        report.number("suc_count"),
                        report.number("fail_count")))
                .toList();
    }
}

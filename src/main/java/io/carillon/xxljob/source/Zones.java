package io.carillon.xxljob.source;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timetable;
import io.carillon.schedule.Timing;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.Imported.Oddity;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An admin has two time zones, and its database names neither. Crons follow the admin's JVM, while {@code datetime}
 * columns are in the zone of its JDBC URL. Both show against the columns that hold epoch milliseconds.
 *
 * @param database null to tell it from the data
 */
public record Zones(ZoneId crons, @Nullable ZoneId database) {
    /** That of the JDBC URL that XXL-JOB ships with. */
    private static final ZoneId SHIPPED = ZoneId.of("Asia/Shanghai");

    /** Every zone's offset is a multiple of this, and at most {@link #WIDEST_SECONDS} from UTC. */
    private static final int STEP_SECONDS = 900;

    private static final int WIDEST_SECONDS = 14 * 3600;

    /** An admin notes a job's last instant up to 5 s before it fires it, and may be a little late. */
    private static final int SLACK_SECONDS = 30;

    /** The offset from UTC that the columns had at an instant. */
    private record Sample(Instant at, ZoneOffset offset) {}

    /** The zone of the {@code datetime} columns. One that was given is used even if the data speak against it. */
    ZoneId ofColumns(OldDatabase.Snapshot snapshot, Instant now, Consumer<Oddity> oddities) {
        List<Sample> samples = samples(snapshot);
        LocalDateTime newest = newestWallTime(snapshot);
        Predicate<ZoneId> fits = zone -> newest.atZone(zone).toInstant().isBefore(now.plusSeconds(STEP_SECONDS))
                && 2
                                * samples.stream()
                                        .filter(sample -> zone.getRules()
                                                .getOffset(sample.at())
                                                .equals(sample.offset()))
                                        .count()
                        >= samples.size();
        Phrase evidence = samples.isEmpty()
                ? Phrase.of("xxljob.timesAhead", newest)
                : Phrase.of("xxljob.timesAtOffset", usualOffset(samples));
        if (database != null) {
            if (!fits.test(database)) {
                oddities.accept(new Oddity("--database-zone", evidence.toString(), database + " is used all the same"));
            }
            return database;
        }
        return Stream.of(crons, SHIPPED)
                .filter(fits)
                .findFirst()
                .orElseThrow(
                        () -> new InvalidInput("--database-zone", Phrase.of("xxljob.databaseZoneRequired", evidence)));
    }

    /**
     * The next time that XXL-JOB stored for a job is its own reading of the cron. One job that disagrees may have been
     * edited by hand. If several do, and another offset suits all, the zone is wrong and would shift every job.
     */
    void checkCrons(List<Imported.Job> jobs, Consumer<Oddity> oddities) {
        List<Imported.Job> odd =
                jobs.stream().filter(job -> otherInstant(job, crons) != null).toList();
        if (odd.size() > 1) {
            offsets()
                    .filter(offset -> Stream.concat(odd.stream(), jobs.stream())
                            .allMatch(job -> otherInstant(job, offset) == null))
                    .findFirst()
                    .ifPresent(offset -> {
                        throw new InvalidInput(
                                "--zone", Phrase.of("xxljob.wrongZone", odd.size(), crons, named(offset)));
                    });
        }
        odd.forEach(job -> oddities.accept(new Oddity(
                "job " + job.id() + " " + Words.quote(job.name()),
                "XXL-JOB fires it next at "
                        + Objects.requireNonNull(job.nextAt()).atZone(crons)
                        + ", which Carillon does not read as an instant of its cron",
                "it would fire at "
                        + Objects.requireNonNull(otherInstant(job, crons)).atZone(crons)
                        + " instead, so check --zone and the cron")));
    }

    /** When the job's cron fires next in that zone, if that is not when XXL-JOB would fire it. */
    private static @Nullable Instant otherInstant(Imported.Job job, ZoneId zone) {
        Schedule schedule = job.spec().schedule();
        Instant theirs = job.nextAt();
        if (theirs == null || schedule == null || !(schedule.timing() instanceof Timing.ByCron cron)) {
            return null;
        }
        Instant ours = Timetable.of(
                        Schedule.read(Value.of(Map.of("cron", cron.expression())), zone), theirs, job.id(), null)
                .next(theirs.minusMillis(1));
        return theirs.equals(ours) ? null : ours;
    }

    /** Those nearest to UTC first. */
    private static Stream<ZoneOffset> offsets() {
        return IntStream.rangeClosed(0, WIDEST_SECONDS / STEP_SECONDS)
                .flatMap(steps -> IntStream.of(steps, -steps))
                .mapToObj(steps -> ZoneOffset.ofTotalSeconds(steps * STEP_SECONDS));
    }

    /** A running job's newest log row was written at about its last instant, unless someone has triggered it since. */
    private static List<Sample> samples(OldDatabase.Snapshot snapshot) {
        Map<Long, OldRow> newest = new HashMap<>();
        snapshot.newestLogs().forEach(log -> newest.putIfAbsent(log.number("job_id"), log));
        List<Sample> samples = new ArrayList<>();
        for (OldRow job : snapshot.jobs()) {
            OldRow log = newest.get(job.id());
            Instant logged = log == null ? null : log.time("trigger_time", ZoneOffset.UTC);
            Instant fired = Instant.ofEpochMilli(job.number("trigger_last_time"));
            if (logged != null) {
                long apart = Duration.between(fired, logged).toSeconds();
                long offset = Math.round((double) apart / STEP_SECONDS) * STEP_SECONDS;
                if (Math.abs(offset) <= WIDEST_SECONDS && Math.abs(apart - offset) <= SLACK_SECONDS) {
                    samples.add(new Sample(fired, ZoneOffset.ofTotalSeconds((int) offset)));
                }
            }
        }
        return samples;
    }

    private static LocalDateTime newestWallTime(OldDatabase.Snapshot snapshot) {
        return Stream.concat(
                        snapshot.newestLogs().stream().map(log -> log.wallTime("trigger_time")),
                        snapshot.jobs().stream().map(job -> job.wallTime("update_time")))
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(LocalDate.EPOCH.atStartOfDay());
    }

    private static String usualOffset(List<Sample> samples) {
        Map<ZoneOffset, Long> counts =
                samples.stream().collect(Collectors.groupingBy(Sample::offset, Collectors.counting()));
        return named(
                Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey());
    }

    private static String named(ZoneOffset offset) {
        return ZoneId.ofOffset("UTC", offset).getId();
    }
}

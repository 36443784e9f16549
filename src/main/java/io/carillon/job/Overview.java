package io.carillon.job;

import io.carillon.core.Backend;
import io.carillon.core.job.Job;
import io.carillon.core.run.Period;
import io.carillon.platform.auth.Principal;
import io.carillon.schedule.Timetable;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What ran, what needs attention and what comes next, in the groups that the reader may see or in the named one. */
public final class Overview {
    private static final int MINUTES = 60;
    private static final int SAMPLED_JOBS = 2000;

    /** The fires of each minute of the coming hour. With many jobs it is {@code estimated} from a sample of them. */
    public record Load(Instant from, List<Long> firesPerMinute, long jobs, boolean estimated) {}

    private final Backend backend;

    public Overview(Backend backend) {
        this.backend = backend;
    }

    public Future<List<HourTotals>> hours(Principal who, @Nullable String group, Period period) {
        return backend.within(who, group, (tx, scope) -> OverviewStore.hours(tx, scope, period));
    }

    public Future<Attention> attention(Principal who, @Nullable String group) {
        return backend.within(
                who,
                group,
                (tx, scope) -> AttentionStore.read(tx, scope, LocalDate.ofInstant(backend.now(), backend.zone())));
    }

    public Future<Load> load(Principal who, @Nullable String group) {
        record Sampled(Collection<Job> jobs, long total) {}
        Instant from = backend.clock().instant().truncatedTo(ChronoUnit.MINUTES);
        return backend.within(
                        who,
                        group,
                        (tx, scope) -> OverviewStore.firingBefore(tx, scope, minute(from, MINUTES), SAMPLED_JOBS)
                                .compose(sample -> backend.jobs()
                                        .current(tx, sample.jobIds())
                                        .map(jobs -> new Sampled(jobs.values(), sample.total()))))
                .compose(sample ->
                        backend.vertx().executeBlocking(() -> count(from, sample.jobs(), sample.total()), false));
    }

    private static Load count(Instant from, Collection<Job> sample, long total) {
        List<Timetable> timetables = sample.stream()
                .map(Job::activeTimetable)
                .filter(Objects::nonNull)
                .toList();
        List<Long> fires = IntStream.range(0, MINUTES)
                .mapToLong(i -> timetables.stream()
                        .mapToLong(timetable -> timetable.count(minute(from, i), minute(from, i + 1)))
                        .sum())
                .mapToObj(counted -> Math.round((double) counted * total / Math.max(1, sample.size())))
                .toList();
        return new Load(from, fires, total, total > sample.size());
    }

    private static Instant minute(Instant from, int index) {
        return from.plus(Duration.ofMinutes(index));
    }
}

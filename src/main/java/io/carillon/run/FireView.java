package io.carillon.run;

import io.carillon.core.fire.Attempt;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.JobKind;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A fire with its one outcome, and its runs by shard and attempt.
 *
 * @param repeatedBy the later fires that run it again, oldest first
 */
public record FireView(
        long id,
        long jobId,
        JobKind jobKind,
        String jobName,
        int groupId,
        String group,
        Trigger trigger,
        RunState state,
        Phrase message,
        Instant scheduledAt,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        FireDetail detail,
        List<Long> repeatedBy,
        List<RunView> runs) {
    /** {@code whole} is any one of the runs, read with its full detail. */
    public static FireView of(RunView whole, List<RunView> runs, List<Long> repeatedBy) {
        Attempt outcome = Attempt.decisive(
                Attempt.lastOfEachShard(runs.stream().map(RunView::asAttempt).toList()));
        Instant startedAt = runs.stream()
                .map(RunView::startedAt)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
        Instant endedAt = runs.stream()
                .map(RunView::endedAt)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
        return new FireView(
                whole.fireId(),
                whole.jobId(),
                whole.jobKind(),
                whole.jobName(),
                whole.groupId(),
                whole.group(),
                whole.trigger(),
                outcome.state(),
                outcome.phrase(),
                whole.scheduledAt(),
                startedAt,
                outcome.state().isFinal() ? endedAt : null,
                whole.detail(),
                repeatedBy,
                runs.stream()
                        .sorted(Comparator.comparingInt(RunView::shardIndex).thenComparingInt(RunView::attempt))
                        .toList());
    }

    /** The last attempt at each shard, in shard order. */
    public List<RunView> lastAttempts() {
        Map<Integer, RunView> last = new TreeMap<>();
        runs.forEach(run -> last.put(run.shardIndex(), run));
        return List.copyOf(last.values());
    }
}

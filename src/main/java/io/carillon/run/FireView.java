package io.carillon.run;

import io.carillon.core.fire.Attempt;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.JobKind;
import io.carillon.core.run.RunState;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A fire with its one outcome, and its runs by shard and attempt. */
public record FireView(
        long id,
        long jobId,
        JobKind jobKind,
        String jobName,
        int groupId,
        String group,
        Trigger trigger,
        RunState state,
        String message,
        Instant scheduledAt,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        FireDetail detail,
        List<RunView> runs) {

    /** {@code whole} is any one of the runs, read with its full detail. */
    public static FireView of(RunView whole, List<RunView> runs) {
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
                outcome.message(),
                whole.scheduledAt(),
                startedAt,
                outcome.state().isFinal() ? endedAt : null,
                whole.detail(),
                runs.stream()
                        .sorted(Comparator.comparingInt(RunView::shardIndex).thenComparingInt(RunView::attempt))
                        .toList());
    }
}

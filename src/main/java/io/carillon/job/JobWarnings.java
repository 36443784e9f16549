package io.carillon.job;

import io.carillon.core.group.FleetStore;
import io.carillon.core.group.GroupView;
import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobSpec;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.db.Tx;
import io.carillon.protocol.Labels;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whoever saves or reads a job that no executor can run it now. It is no refusal, since the code may come next. */
public final class JobWarnings {
    private static final int MAX_NOTES = 10;
    private static final Phrase NONE_IN_SERVICE = Phrase.of("group.noneInService");

    private JobWarnings() {}

    /** For a file's jobs, each by name. A group with no executor is passed over, since files are applied before deploys. */
    public static Future<List<Phrase>> notes(Tx tx, List<Job> jobs) {
        return of(tx, jobs)
                .map(warnings -> jobs.stream()
                        .flatMap(job -> Stream.ofNullable(warnings.get(job.id()))
                                .filter(warning -> !warning.equals(NONE_IN_SERVICE))
                                .map(warning -> Phrase.of("input.field", job.name(), warning)))
                        .limit(MAX_NOTES)
                        .toList());
    }

    /** By the job's id, for the jobs that have one. */
    public static Future<Map<Long, Phrase>> of(Tx tx, List<Job> jobs) {
        return FleetStore.executors(
                        tx, jobs.stream().map(Job::groupId).distinct().toList())
                .map(live -> {
                    Map<Long, Phrase> warnings = new HashMap<>();
                    for (Job job : jobs) {
                        Phrase warning = of(job.spec(), live.getOrDefault(job.groupId(), List.of()));
                        if (warning != null) {
                            warnings.put(job.id(), warning);
                        }
                    }
                    return warnings;
                });
    }

    private static @Nullable Phrase of(JobSpec spec, List<GroupView.LiveExecutor> live) {
        List<GroupView.LiveExecutor> up = live.stream()
                .filter(executor -> executor.status() == GroupView.Standing.UP)
                .toList();
        List<GroupView.LiveExecutor> able =
                up.stream().filter(executor -> canRun(executor, spec.action())).toList();
        if (spec.action() instanceof Action.Flow
                || able.stream()
                        .anyMatch(executor -> executor.labels()
                                .entrySet()
                                .containsAll(spec.labels().entrySet()))) {
            return null;
        }
        if (up.isEmpty()) {
            return NONE_IN_SERVICE;
        }
        if (able.isEmpty() && spec.action() instanceof Action.Handler handler) {
            return Phrase.of(
                    "group.noneHasHandler",
                    Words.quote(handler.name()),
                    Words.hint(handler.name(), up.get(0).handlers()));
        }
        if (able.isEmpty() && spec.action() instanceof Action.Script script) {
            return Phrase.of("group.noneAllowsScript", script.language());
        }
        return Phrase.of("group.noneHasLabels", Labels.format(spec.labels()));
    }

    /** A stock executor does not say what it has. */
    private static boolean canRun(GroupView.LiveExecutor executor, Action action) {
        return executor.kind() == GroupView.Kind.XXL_JOB
                || (action instanceof Action.Handler handler
                        && executor.handlers().contains(handler.name()))
                || (action instanceof Action.Script script && executor.scripts().contains(Words.of(script.language())));
    }
}

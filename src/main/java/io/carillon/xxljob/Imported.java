package io.carillon.xxljob;

import io.carillon.core.fire.Shard;
import io.carillon.core.job.Action;
import io.carillon.core.job.JobSpec;
import io.carillon.core.run.RunState;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Another scheduler's definitions, in our terms.
 *
 * @param lastRunId the highest run id that it has issued
 * @param newer whether it is XXL-JOB 3.2 or later
 */
public record Imported(
        List<Group> groups,
        List<Job> jobs,
        List<User> users,
        List<Day> days,
        List<Registered> executors,
        long lastRunId,
        boolean newer) {
    /** Who its changes and runs are credited to. */
    public static final String BY = "XXL-JOB import";

    /** Refuses a name given with {@code --group} that is none of its groups. */
    public void requireGroups(Set<String> wanted) {
        List<String> names = groups.stream().map(Group::name).toList();
        for (String group : wanted) {
            if (!names.contains(group)) {
                throw new InvalidInput(
                        "--group", Phrase.of("xxljob.noSuchOldGroup", Words.quote(group), Words.hint(group, names)));
            }
        }
    }

    /** {@code token} is null unless the source keeps one for each group. */
    public record Group(
            int id,
            String name,
            String title,
            List<String> addresses,
            @Nullable String token) {}

    /**
     * A job.
     *
     * @param origin when the source made it
     * @param fingerprint changes when the source's definition does
     * @param nextAt the first instant that the source has not fired
     */
    public record Job(
            long id,
            String group,
            String name,
            JobSpec spec,
            List<Long> children,
            String origin,
            String fingerprint,
            boolean running,
            @Nullable Instant nextAt) {}

    /** {@code digest} is the password's unsalted MD5 or SHA-256 in hex; null if it is not to be carried over. */
    public record User(String name, @Nullable String digest, boolean administrator, List<String> groups) {}

    /** An executor that had registered itself with the source, and was alive when the source was last up. */
    public record Registered(String group, String address) {}

    /** Totals of all groups. */
    public record Day(Instant start, long succeeded, long failed) {}

    /** An earlier version of a job's script. */
    public record Script(long id, long jobId, Action.Script script, String remark, Instant savedAt) {}

    /** A run; {@code lost} if the source has no result for it. */
    public record Run(
            long id,
            long jobId,
            Instant triggeredAt,
            Instant endedAt,
            Shard shard,
            RunState state,
            @Nullable String executor,
            String param,
            @Nullable Phrase message) {}

    /** Something that could not be taken as it was, and what was done about it. */
    public record Oddity(String subject, String problem, String remedy) {
        @Override
        public String toString() {
            return subject + ": " + problem + "; " + remedy;
        }
    }
}

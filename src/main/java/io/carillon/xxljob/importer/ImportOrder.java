package io.carillon.xxljob.importer;

import io.carillon.xxljob.Imported;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an import is to do.
 *
 * @param token the executors', for groups that are new; null if it was not given
 * @param cutOver null for an import that only prepares
 */
public record ImportOrder(
        @Nullable String token,
        boolean allowWeakToken,
        boolean dryRun,
        @Nullable CutOver cutOver) {
    /** The environment variable that holds the token. */
    public static final String TOKEN_VARIABLE = "XXL_JOB_ACCESS_TOKEN";

    /**
     * The taking over of jobs.
     *
     * @param groups none means all
     * @param catchUp how old an instant that the source did not fire may be, to be run whatever the misfire policy
     */
    public record CutOver(Set<String> groups, Duration catchUp) {
        List<Imported.Registered> executorsOf(Imported source) {
            return source.executors().stream()
                    .filter(executor -> groups.isEmpty() || groups.contains(executor.group()))
                    .toList();
        }

        public boolean covers(Imported.Job job) {
            return groups.isEmpty() || groups.contains(job.group());
        }
    }

    @Override
    public String toString() {
        return "ImportOrder[dryRun=" + dryRun + ", cutOver=" + cutOver + "]";
    }
}

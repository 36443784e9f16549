package io.carillon.job;

import io.carillon.core.job.Action;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One version of a job's script. Lists leave the source out.
 *
 * @param number its place among the job's versions, from 1
 */
public record ScriptVersion(
        long version,
        int number,
        Action.Language language,
        @Nullable String source,
        String author,
        String note,
        Instant createdAt) {
    /** One that gets its number when it is stored. */
    public ScriptVersion(
            long version, Action.Language language, String source, String author, String note, Instant createdAt) {
        this(version, 0, language, source, author, note, createdAt);
    }
}

package io.carillon.job;

import io.carillon.core.job.Action;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One version of a job's script. Lists leave the source out. */
public record ScriptVersion(
        long version,
        Action.Language language,
        @Nullable String source,
        String author,
        String note,
        Instant createdAt) {}

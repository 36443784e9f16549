package io.carillon.core.run;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An executor's word on a run that it has started and not ended. */
public record Progress(
        long runId,
        int groupId,
        boolean stopping,
        Instant startedAt,
        @Nullable Integer percent,
        @Nullable String note) {}

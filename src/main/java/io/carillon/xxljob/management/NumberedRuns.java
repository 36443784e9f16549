package io.carillon.xxljob.management;

import io.carillon.core.Backend;
import io.carillon.core.fire.TextBudget;
import io.carillon.core.job.Job;
import io.carillon.core.job.ShownSettings;
import io.carillon.input.Phrase;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.protocol.HttpCredentials;
import io.carillon.run.RunView;
import io.carillon.run.log.LogSlice;
import io.carillon.xxljob.InTurn;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists, reads and clears runs as XXL-JOB's clients do: by position, by line, and for many jobs at once. */
final class NumberedRuns {
    /** {@code job} is null once the reader may no longer see it. */
    record Listed(RunView run, @Nullable Job job) {
        /** The job's present one, unless the fire had its own. */
        String param() {
            String own = run.detail().param();
            return own != null ? HttpCredentials.hideInFire(own) : job == null ? "" : ShownSettings.param(job.spec());
        }
    }

    /** A log's whole lines; {@code ended} if no more will come. */
    record Lines(String text, boolean ended) {}

    private static final int PAGE_BYTES = 1 << 20;
    private static final int MOST_BYTES = 4 << 20;

    private final ManagedServices services;
    private final Backend backend;

    NumberedRuns(ManagedServices services) {
        this.services = services;
        this.backend = services.backend();
    }

    Future<Numbered<Listed>> list(Principal who, int groupId, Numbered.Runs filter, Numbered.Window window) {
        GroupScope scope = NumberedJobs.scope(who, Role.VIEWER, groupId);
        return backend.database()
                .session(tx -> NumberedViewStore.runs(tx, filter, scope, window)
                        .compose(runs -> backend.jobs()
                                .current(
                                        tx,
                                        runs.items().stream()
                                                .map(RunView::jobId)
                                                .toList())
                                .map(jobs -> runs.map(run -> new Listed(run, visible(who, jobs.get(run.jobId())))))))
                .map(NumberedRuns::fitting);
    }

    /** Each run repeats its job's parameter. */
    private static Numbered<Listed> fitting(Numbered<Listed> page) {
        if (page.items().stream().mapToLong(run -> run.param().length()).sum() > TextBudget.WHOLE) {
            throw NumberedViewStore.tooMuchText();
        }
        return page;
    }

    /** Lines can only be counted from the start, so this gives the first 4 MB at most. */
    Future<Lines> log(Principal who, long runId) {
        return read(who, runId, 0, new StringBuilder());
    }

    Future<Void> clearBefore(Principal who, int groupId, @Nullable Long jobId, Instant before) {
        GroupScope scope = editable(who, groupId);
        return requireEditor(who, jobId)
                .compose(allowed ->
                        backend.database().session(tx -> NumberedViewStore.withHistory(tx, jobId, scope, before)))
                .compose(ids -> InTurn.each(ids, id -> services.jobs().actions().deleteHistory(who, id, before)));
    }

    /** Runs that were stored together with the oldest of those kept stay too. */
    Future<Void> clearAllBut(Principal who, int groupId, @Nullable Long jobId, int kept) {
        GroupScope scope = editable(who, groupId);
        return backend.database()
                .session(tx -> NumberedViewStore.storedAt(tx, jobId, scope, kept))
                .compose(oldest -> clearBefore(who, groupId, jobId, oldest.orElse(Instant.EPOCH)));
    }

    private Future<Lines> read(Principal who, long runId, long offset, StringBuilder text) {
        return services.logs().read(who, runId, offset, PAGE_BYTES).compose(slice -> {
            text.append(slice.text());
            boolean more = slice.source() == LogSlice.Source.EXECUTOR && slice.hasMore() && slice.nextOffset() > offset;
            if (more && slice.nextOffset() < MOST_BYTES) {
                return read(who, runId, slice.nextOffset(), text);
            }
            boolean ended = slice.state().isFinal();
            String whole = ended ? text.toString() : text.substring(0, text.lastIndexOf("\n") + 1);
            return Future.succeededFuture(new Lines(whole, ended));
        });
    }

    private Future<Void> requireEditor(Principal who, @Nullable Long jobId) {
        return backend.database()
                .session(tx -> backend.jobs().current(tx, jobId == null ? List.of() : List.of(jobId)))
                .compose(found -> {
                    found.values()
                            .forEach(job -> who.require(Role.EDITOR, job.groupId(), Phrase.of("xxljob.job", job.id())));
                    return Future.succeededFuture();
                });
    }

    private static GroupScope editable(Principal who, int groupId) {
        if (groupId > 0) {
            who.require(Role.EDITOR, groupId, Phrase.of("xxljob.group", groupId));
        }
        return NumberedJobs.scope(who, Role.EDITOR, groupId);
    }

    private static @Nullable Job visible(Principal who, @Nullable Job job) {
        return job != null && who.may(Role.VIEWER, job.groupId()) ? job : null;
    }
}

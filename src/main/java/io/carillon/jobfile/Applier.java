package io.carillon.jobfile;

import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.Map;
import java.util.Objects;

/** Makes what is stored match a job file, in one transaction. */
public record Applier(Definitions definitions) {
    /** Rolls a dry run back, and carries its result. */
    private static final class Rehearsed extends RuntimeException {
        private final transient Applied applied;

        Rehearsed(Applied applied) {
            super(null, null, false, false);
            this.applied = applied;
        }
    }

    /** A dry run writes the same settings and rolls back, so it refuses the same files. It leaves schedules alone. */
    public Future<Applied> apply(Principal who, JobFile file, ApplyOrder order) {
        who.require(Permission.EDITOR);
        return definitions
                .backend()
                .change(
                        who,
                        work -> Locks.applies(work.tx())
                                .compose(alone -> order.dryRun() ? rehearse(work.tx()) : Future.succeededFuture())
                                .compose(begun -> new ApplyPass(new Inventory(definitions, work), file).run(order))
                                .compose(applied -> order.dryRun()
                                        ? Future.<Applied>failedFuture(new Rehearsed(applied))
                                        : audit(work, applied, order).map(applied)))
                .recover(failure -> failure instanceof Rehearsed rehearsed
                        ? Future.succeededFuture(rehearsed.applied)
                        : Future.failedFuture(failure));
    }

    private static Future<Void> rehearse(Tx tx) {
        tx.rehearse();
        return Locks.edits(tx);
    }

    /** Each change has its own line already. This one tells that they came from a file. */
    private static Future<Void> audit(Work work, Applied applied, ApplyOrder order) {
        if (applied.changes().isEmpty()) {
            return Future.succeededFuture();
        }
        return work.audit(new AuditEntry(
                        work.who().name(),
                        "apply",
                        "job_file",
                        Objects.requireNonNullElse(order.source(), "job file"),
                        null,
                        null,
                        null)
                .with(
                        null,
                        Map.of(
                                "created",
                                applied.created(),
                                "updated",
                                applied.updated(),
                                "deleted",
                                applied.deleted())));
    }
}

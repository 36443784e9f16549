package io.carillon.cluster;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.audit.AuditStore;
import io.carillon.core.audit.AuditView;
import io.carillon.core.cluster.ClockStore;
import io.carillon.core.cluster.ClusterView;
import io.carillon.core.cluster.InstallationStore;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.time.Duration;

/** The nodes, the hold on all firing, and the audit trail. */
public final class Cluster {
    private final Backend backend;
    private final Duration misfireThreshold;

    public Cluster(Backend backend, Duration misfireThreshold) {
        this.backend = backend;
        this.misfireThreshold = misfireThreshold;
    }

    public Future<ClusterView> view() {
        return backend.database().session(InstallationStore::cluster);
    }

    /** Holds all firing, or releases it. */
    public Future<Void> hold(Work work, boolean held) {
        work.who().require(Permission.ADMINISTRATOR);
        Tx tx = work.tx();
        return InstallationStore.lock(tx)
                .compose(locked -> held ? InstallationStore.hold(tx) : InstallationStore.release(tx, misfireThreshold))
                .compose(changed -> audit(work, changed, held ? "hold" : "release"));
    }

    /** Has the cluster believe a jump of the database's clock. Without one it is only audited. */
    public Future<Void> confirmClock(Work work) {
        work.who().require(Permission.ADMINISTRATOR);
        return ClockStore.believe(work.tx(), misfireThreshold).compose(changed -> audit(work, true, "confirm-clock"));
    }

    public Future<Page<AuditView>> audit(Principal who, AuditView.Filter filter, Paging paging) {
        who.require(Permission.ADMINISTRATOR);
        return backend.database().session(tx -> AuditStore.list(tx, filter, paging));
    }

    private static Future<Void> audit(Work work, boolean changed, String action) {
        return changed
                ? work.audit(new AuditEntry(work.who().name(), action, "cluster", "", null, null, null))
                : Future.succeededFuture();
    }
}

package io.carillon.service.cluster;

import io.carillon.access.Permission;
import io.carillon.access.Principal;
import io.carillon.model.AuditEntry;
import io.carillon.model.view.AuditView;
import io.carillon.model.view.ClusterView;
import io.carillon.model.view.Page;
import io.carillon.model.view.Paging;
import io.carillon.service.Backend;
import io.carillon.service.Work;
import io.carillon.store.AuditStore;
import io.carillon.store.ClusterStore;
import io.carillon.store.InstallationStore;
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
        return ClusterStore.hold(work.tx(), held, misfireThreshold)
                .compose(changed -> changed
                        ? work.audit(new AuditEntry(
                                work.who().name(), held ? "hold" : "release", "cluster", "", null, null, null))
                        : Future.succeededFuture());
    }

    public Future<Page<AuditView>> audit(Principal who, AuditView.Filter filter, Paging paging) {
        who.require(Permission.ADMINISTRATOR);
        return backend.database().session(tx -> AuditStore.list(tx, filter, paging));
    }
}

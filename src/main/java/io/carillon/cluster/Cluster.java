package io.carillon.cluster;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.audit.AuditStore;
import io.carillon.core.audit.AuditView;
import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.ClusterView;
import io.carillon.core.cluster.InstallationStore;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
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

package io.carillon.access.token;

import io.carillon.core.cluster.InstallationStore;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Secrets;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Cached;
import io.carillon.platform.db.Database;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.Optional;

/** The administrator's API token. The database holds its hash, so that every node accepts it. */
public final class AdminToken {
    public static final Principal HOLDER = Principal.administrator("admin-token");

    private final Database database;
    private final Cached<Optional<String>> hash;

    public AdminToken(Vertx vertx, Bus bus, Database database) {
        this.database = database;
        this.hash = new Cached<>(vertx, () -> database.session(InstallationStore::adminTokenHash));
        bus.on(Topic.ACCESS.address(), ids -> hash.forget());
    }

    public Future<Boolean> isSet() {
        return hash.get().map(Optional::isPresent);
    }

    /** Without {@code replace}, only if the installation has none. Gives whether it was stored. */
    public Future<Boolean> set(String token, boolean replace) {
        return database.transaction(tx -> InstallationStore.setAdminTokenHash(tx, Secrets.hash(token), replace))
                .onSuccess(stored -> hash.forget());
    }

    public Future<Optional<Principal>> identify(String token) {
        return hash.get()
                .map(stored -> stored.filter(expected -> Wire.tokenMatches(expected, Secrets.hash(token)))
                        .map(match -> HOLDER));
    }
}

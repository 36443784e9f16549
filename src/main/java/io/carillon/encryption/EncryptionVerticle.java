package io.carillon.encryption;

import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Keyring;
import io.carillon.platform.db.Tx;
import io.carillon.platform.host.CannotStart;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings this node's key into use once every live node has it, so that a rolling restart never leaves a node with
 * secrets that it cannot open. A node opens what any of its keys sealed, so nothing here needs a lock: what is written
 * with the old key just after the change is sealed again at the next look.
 */
public final class EncryptionVerticle extends VerticleBase {
    private static final Logger LOG = LoggerFactory.getLogger(EncryptionVerticle.class);
    private static final long LOOK_EVERY_MS = 2000;

    private final Database database;
    private final String nodeId;
    private final SerialTask looking;
    private List<String> awaited = List.of();

    public EncryptionVerticle(Database database, String nodeId) {
        this.database = database;
        this.nodeId = nodeId;
        looking = new SerialTask("Encrypting stored secrets", () -> database.session(this::look));
    }

    /** Has the connection's keyring seal as the installation does, and gives that key's id. Fails if it cannot. */
    public static Future<String> adoptKey(Tx tx) {
        return EncryptionStore.keyInUse(tx).map(id -> {
            if (!tx.keyring().use(id)) {
                throw new CannotStart(
                        tx.keyring().isEmpty()
                                ? "the database's secrets are encrypted, and CARILLON_ENCRYPTION_KEY is not set"
                                : "CARILLON_ENCRYPTION_KEY is not the key that the database's secrets are encrypted with;"
                                        + " to change the key, give the old one as CARILLON_PREVIOUS_ENCRYPTION_KEY");
            }
            return id;
        });
    }

    @Override
    public Future<?> start() {
        return database.session(tx -> tx.keyring().isEmpty()
                ? adoptKey(tx).<Void>mapEmpty()
                : look(tx).onSuccess(first -> vertx.setPeriodic(LOOK_EVERY_MS, id -> looking.wake())));
    }

    @Override
    public Future<?> stop() {
        looking.stop();
        return Future.succeededFuture();
    }

    private Future<Void> look(Tx tx) {
        String wanted = tx.keyring().wanted();
        return adoptKey(tx)
                .compose(inUse -> EncryptionStore.dissenters(tx, nodeId, wanted)
                        .compose(others -> inUse.equals(wanted) ? Future.succeededFuture() : change(tx, inUse, others)))
                .compose(settled -> EncryptionStore.reseal(tx))
                .onSuccess(count -> {
                    if (count > 0) {
                        LOG.info(
                                "{} stored secrets are now {}",
                                count,
                                tx.keyring().seals() ? "encrypted with the key in use" : "readable");
                    }
                })
                .mapEmpty();
    }

    private Future<Void> change(Tx tx, String inUse, List<String> others) {
        String wanted = tx.keyring().wanted();
        if (!others.isEmpty()) {
            if (!others.equals(awaited)) {
                LOG.warn("The change of the encryption key waits until these nodes have the same one: {}", others);
            }
            awaited = others;
            return Future.succeededFuture();
        }
        return EncryptionStore.replaceKey(tx, inUse, wanted)
                .compose(changed -> adoptKey(tx))
                .onSuccess(id -> LOG.info(
                        id.equals(Keyring.NO_KEY)
                                ? "Encryption is turned off"
                                : "CARILLON_ENCRYPTION_KEY is now in use, and no previous key is needed"))
                .mapEmpty();
    }
}

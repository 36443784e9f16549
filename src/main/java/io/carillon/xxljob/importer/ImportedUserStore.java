package io.carillon.xxljob.importer;

import io.carillon.platform.db.Tx;
import io.vertx.core.Future;

/** The users that imports have dealt with. */
public final class ImportedUserStore {
    private ImportedUserStore() {}

    /** False if an earlier import has seen the name. */
    public static Future<Boolean> claim(Tx tx, String name) {
        return tx.execute("insert into imported_user values ($1) on conflict do nothing", name)
                .map(added -> added > 0);
    }
}

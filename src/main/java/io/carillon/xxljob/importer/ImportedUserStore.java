package io.carillon.xxljob.importer;

import io.carillon.platform.db.Tx;
import io.vertx.core.Future;

/** The users that imports have dealt with. */
final class ImportedUserStore {
    private ImportedUserStore() {}

    /** False if an earlier import has seen the name. */
    static Future<Boolean> claim(Tx tx, String name) {
        return tx.sql("insert into imported_user values (#{name}) on conflict do nothing")
                .with("name", name)
                .execute()
                .map(added -> added > 0);
    }
}

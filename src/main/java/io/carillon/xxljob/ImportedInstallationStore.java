package io.carillon.xxljob;

import io.carillon.platform.db.Tx;
import io.vertx.core.Future;

/** What imports have learnt of the installation that they read. */
public final class ImportedInstallationStore {
    private ImportedInstallationStore() {}

    /** Call it before users are imported, while it still shows whether a node has made the first administrator. */
    public static Future<Integer> remember(Tx tx, Imported source) {
        return tx.sql("""
                        insert into imported_installation (newer, admin_expected)
                        values (#{newer}, not exists (select from account where administrator and password is not null))
                        on conflict (singleton) do update set newer = excluded.newer
                        """).with("newer", source.newer()).execute();
    }

    /** Whether it was XXL-JOB 3.2 or later. */
    public static Future<Boolean> wasNewer(Tx tx) {
        return tx.sql("select exists (select from imported_installation where newer) as newer")
                .one(row -> row.getBoolean("newer"));
    }
}

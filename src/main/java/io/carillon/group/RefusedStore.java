package io.carillon.group;

import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;

/** The newest registrations that were turned away. Anyone can cause one, so the table is small and stays so. */
public final class RefusedStore {
    private static final int KEPT = 200;

    private RefusedStore() {}

    public static Future<Void> note(Tx tx, RefusedRegistration refused) {
        return tx.execute(
                        """
                insert into refused_registration (group_name, address, caller, reason, first_at, last_at) values ($1, $2, $3, $4, $5, $6)
                on conflict (group_name, address) do update set caller = $3, reason = $4, last_at = $6
                """,
                        refused.group(),
                        refused.address(),
                        refused.caller(),
                        refused.reason(),
                        refused.firstAt(),
                        refused.lastAt())
                .compose(noted -> tx.execute("""
                        delete from refused_registration where (group_name, address) in (
                            select group_name, address from refused_registration order by last_at desc offset $1::int)
                        """, KEPT))
                .mapEmpty();
    }

    /** Those of the last day that have not been let in since, newest first. */
    public static Future<List<RefusedRegistration>> list(Tx tx) {
        return tx.list(
                """
                select * from refused_registration r
                where last_at > now() - interval '1 day' and not exists (
                    select from executor e join job_group g on g.id = e.group_id
                    where g.name = r.group_name and rtrim(e.address, '/') = rtrim(r.address, '/') and e.registered_at > r.last_at)
                order by last_at desc
                """,
                row -> new RefusedRegistration(
                        row.getString("group_name"),
                        row.getString("address"),
                        row.getString("caller"),
                        row.getString("reason"),
                        Rows.instant(row, "first_at"),
                        Rows.instant(row, "last_at")));
    }
}

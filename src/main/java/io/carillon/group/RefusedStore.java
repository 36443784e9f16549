package io.carillon.group;

import io.carillon.core.run.Reasons;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;
import java.util.Objects;

/** The newest registrations that were turned away. Anyone can cause one, so the table is small and stays so. */
final class RefusedStore {
    private static final int KEPT = 200;

    private RefusedStore() {}

    static Future<Void> note(Tx tx, RefusedRegistration refused) {
        return tx.sql("""
                insert into refused_registration (group_name, address, caller, reason, reason_code, first_at, last_at)
                values (#{group}, #{address}, #{caller}, #{reason}, #{code}, #{at}, #{at})
                on conflict (group_name, address) do update set caller = excluded.caller, reason = excluded.reason,
                    reason_code = excluded.reason_code, last_at = excluded.last_at
                """)
                .with("group", refused.group())
                .with("address", refused.address())
                .with("caller", refused.caller())
                .with("reason", Reasons.text(refused.reason()))
                .with("code", Reasons.stored(refused.reason()))
                .with("at", refused.lastAt())
                .execute()
                .compose(noted -> tx.sql("""
                        delete from refused_registration where (group_name, address) in (
                            select group_name, address from refused_registration order by last_at desc offset #{kept}::int)
                        """).with("kept", KEPT).execute())
                .mapEmpty();
    }

    /** Those of the last day that have not been let in since, newest first. */
    static Future<List<RefusedRegistration>> list(Tx tx) {
        return tx.sql("""
                select * from refused_registration r
                where last_at > now() - interval '1 day' and not exists (
                    select from executor e join job_group g on g.id = e.group_id
                    where g.name = r.group_name and rtrim(e.address, '/') = rtrim(r.address, '/') and e.registered_at > r.last_at)
                order by last_at desc
                """)
                .list(row -> new RefusedRegistration(
                        row.getString("group_name"),
                        row.getString("address"),
                        row.getString("caller"),
                        Objects.requireNonNull(Reasons.read(row, "reason", "reason_code")),
                        Rows.instant(row, "first_at"),
                        Rows.instant(row, "last_at")));
    }
}

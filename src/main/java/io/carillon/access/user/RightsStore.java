package io.carillon.access.user;

import io.carillon.input.Value;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;

/** The rights of users and of API tokens, which are stored alike. */
public enum RightsStore {
    OF_USER("account_id"),
    OF_TOKEN("token_id");

    private final String holder;

    RightsStore(String holder) {
        this.holder = holder;
    }

    /** The columns for {@link #read}, of a holder's row called {@code h}. */
    public String columns() {
        return """
                h.administrator, h.everywhere, h.scripts,
                (select coalesce(jsonb_agg(jsonb_build_object('id', g.id, 'group', g.name, 'role', r.role) order by g.id), '[]')
                 from group_role r join job_group g on g.id = r.group_id where r.%s = h.id) as roles
                """.formatted(holder);
    }

    public Future<Void> replaceRoles(Tx tx, long id, Rights rights) {
        List<Rights.InGroup> roles = rights.roles();
        String insert = "insert into group_role (" + holder
                + ", group_id, role) select #{id}::bigint, * from unnest(#{groupIds}::int[], #{roles}::text[])";
        return tx.sql("delete from group_role where " + holder + " = #{id}")
                .with("id", id)
                .execute()
                .compose(deleted -> tx.sql(insert)
                        .with("id", id)
                        .with("groupIds", Columns.ints(roles, Rights.InGroup::groupId))
                        .with("roles", Columns.texts(roles, Rights.InGroup::role))
                        .execute())
                .mapEmpty();
    }

    public static Rights read(Row row) {
        List<Rights.InGroup> roles = Rows.json(row, "roles").list(Integer.MAX_VALUE, RightsStore::inGroup);
        return new Rights(
                row.getBoolean("administrator"), row.getString("everywhere"), roles, row.getBoolean("scripts"));
    }

    private static Rights.InGroup inGroup(Value held) {
        return new Rights.InGroup(
                held.get("id").integer(Integer.MIN_VALUE, Integer.MAX_VALUE),
                String.valueOf(held.get("group").raw()),
                String.valueOf(held.get("role").raw()));
    }
}

package io.carillon.xxljob;

import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The groups that imports made. */
public final class ImportedGroupStore {
    /** What the source said of a group when it was last taken. */
    public record Taken(String title, List<String> addresses) {
        public static Taken of(Imported.Group group) {
            return new Taken(group.title(), group.addresses());
        }
    }

    private ImportedGroupStore() {}

    public static Future<Map<String, Taken>> taken(Tx tx) {
        return tx.list("select * from imported_group", row -> row)
                .map(rows -> rows.stream()
                        .collect(Collectors.toMap(
                                row -> row.getString("name"),
                                row -> new Taken(row.getString("title"), Rows.texts(row, "addresses")))));
    }

    /** The different tokens that they have now. */
    public static Future<List<String>> tokens(Tx tx) {
        return tx.list(
                "select distinct token from job_group join imported_group using (name)", row -> row.getString(0));
    }

    public static Future<Integer> remember(Tx tx, Imported.Group group) {
        return tx.execute("""
                insert into imported_group values ($1, $2, $3)
                on conflict (name) do update set title = excluded.title, addresses = excluded.addresses
                """, group.name(), group.title(), Columns.texts(group.addresses(), address -> address));
    }

    /**
     * Gives a group that was just made the id that scripts know it by, and says which id it has then. The jobs of a deleted
     * group still hold its id, and their history is not for another group's users to see.
     */
    public static Future<Integer> renumber(Tx tx, int id, int wanted) {
        return tx.execute("""
                        update job_group set id = $2 where id = $1 and $2::int > 0
                          and not exists (select from job_group where id = $2) and not exists (select from job where group_id = $2)
                        """, id, wanted).map(changed -> changed > 0 ? wanted : id);
    }
}

package io.carillon.xxljob;

import io.carillon.core.group.GroupKeys;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        return tx.sql("select name, title, addresses from imported_group")
                .list(row -> Map.entry(
                        row.getString("name"), new Taken(row.getString("title"), Rows.texts(row, "addresses"))))
                .map(rows -> rows.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** The token that they all have now, unless it is weak and one of them does not allow that. */
    public static Future<Optional<String>> sharedToken(Tx tx) {
        return tx.sql("""
                        select min(token) as token, bool_and(allow_weak_token) as weak_allowed
                        from job_group join imported_group using (name) having count(distinct token) = 1
                        """)
                .first(row -> Optional.of(row.getString("token"))
                        .filter(token -> row.getBoolean("weak_allowed") || !GroupKeys.isWeak(token)))
                .map(found -> found.flatMap(token -> token));
    }

    public static Future<Integer> remember(Tx tx, Imported.Group group) {
        return tx.sql("""
                insert into imported_group values (#{name}, #{title}, #{addresses})
                on conflict (name) do update set title = excluded.title, addresses = excluded.addresses
                """)
                .with("name", group.name())
                .with("title", group.title())
                .with("addresses", Columns.texts(group.addresses(), address -> address))
                .execute();
    }

    /**
     * Gives a group that was just made the id that scripts know it by, and says which id it has then. The jobs of a deleted
     * group still hold its id, and their history is not for another group's users to see.
     */
    public static Future<Integer> renumber(Tx tx, int id, int wanted) {
        return tx.sql("""
                        update job_group set id = #{wanted} where id = #{id} and #{wanted}::int > 0
                          and not exists (select from job_group where id = #{wanted})
                          and not exists (select from job where group_id = #{wanted})
                        """).with("id", id).with("wanted", wanted).execute().map(changed -> changed > 0 ? wanted : id);
    }
}

package io.carillon.access.login;

import io.carillon.platform.auth.Visitor;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sessions, by the hashes of their cookies. Those that have expired are never read. */
public final class SessionStore {
    /** Scripts that log in for every call never log out. */
    private static final int KEPT_PER_USER_AND_SCOPE = 200;

    private static final String LIVE = "expires_at > now() and seen_at + idle > now()";
    private static final String SELECT =
            "select s.id, account_id, a.name, a.issuer, scope, address, agent, s.created_at, seen_at, expires_at"
                    + " from login_session s join account a on a.id = account_id where " + LIVE + " and ";

    private SessionStore() {}

    /** The session with this hash and scope. Its use is noted, to the minute. */
    public static Future<Optional<Session>> use(Tx tx, String hash, SessionScope scope) {
        String match = "hash = #{hash} and scope = #{scope}";
        String noted = "with noted as (update login_session set seen_at = now() where " + match + " and " + LIVE
                + " and seen_at < now() - interval '1 minute') ";
        return tx.sql(noted + SELECT + match)
                .with("hash", hash)
                .with("scope", scope)
                .first(SessionStore::session);
    }

    static Future<Optional<Session>> find(Tx tx, long id) {
        return tx.sql(SELECT + "s.id = #{id}").with("id", id).first(SessionStore::session);
    }

    /** Newest first; with no user, everybody's. */
    static Future<Page<Session>> list(Tx tx, @Nullable Long userId, Paging paging) {
        Where where = new Where().and("account_id = ?", userId).and("s.id < ?", paging.after(Long::valueOf));
        String sql = SELECT + where + "order by s.id desc limit " + where.bind(paging.rows());
        return tx.sql(sql).with(where).list(SessionStore::session).map(rows -> paging.page(rows, Session::id));
    }

    /** Also drops the user's sessions of this scope that have expired, and the least recently used if there are too many. */
    public static Future<Session> open(Tx tx, String hash, long userId, SessionScope scope, Visitor visitor) {
        String mine = "account_id = #{userId} and scope = #{scope}";
        String prune = "delete from login_session where " + mine + " and id not in (select id from login_session where "
                + mine + " and " + LIVE + " order by seen_at desc limit #{kept}::int)";
        return tx.sql(prune)
                .with("userId", userId)
                .with("scope", scope)
                .with("kept", KEPT_PER_USER_AND_SCOPE - 1)
                .execute()
                .compose(pruned -> tx.sql("""
                        insert into login_session (hash, account_id, scope, address, agent, idle, expires_at)
                        values (#{hash}, #{userId}, #{scope}, #{address}, #{agent}, #{idle}::bigint * interval '1 s', now() + #{lifetime}::bigint * interval '1 s') returning id
                        """)
                        .with("hash", hash)
                        .with("userId", userId)
                        .with("scope", scope)
                        .with("address", visitor.address())
                        .with("agent", visitor.agent())
                        .with("idle", scope.idle().toSeconds())
                        .with("lifetime", scope.lifetime().toSeconds())
                        .one(row -> row.getLong("id")))
                .compose(id -> find(tx, id))
                .map(Optional::orElseThrow);
    }

    static Future<Void> end(Tx tx, long id) {
        tx.tellAll(Topic.ACCESS);
        return tx.sql("delete from login_session where id = #{id}")
                .with("id", id)
                .execute()
                .mapEmpty();
    }

    public static Future<Void> endAll(Tx tx, long userId, @Nullable Long except) {
        tx.tellAll(Topic.ACCESS);
        return tx.sql(
                        "delete from login_session where account_id = #{userId} and id is distinct from #{except}::bigint")
                .with("userId", userId)
                .with("except", except)
                .execute()
                .mapEmpty();
    }

    private static Session session(Row row) {
        return new Session(
                row.getLong("id"),
                row.getLong("account_id"),
                row.getString("name"),
                row.getString("issuer") != null,
                Rows.word(row, "scope", SessionScope.class),
                new Visitor(row.getString("address"), row.getString("agent")),
                Rows.instant(row, "created_at"),
                Rows.instant(row, "seen_at"),
                Rows.instant(row, "expires_at"));
    }
}

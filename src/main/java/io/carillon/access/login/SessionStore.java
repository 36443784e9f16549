package io.carillon.access.login;

import io.carillon.input.Words;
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
            "select s.id, account_id, a.name, scope, address, agent, s.created_at, seen_at, expires_at"
                    + " from login_session s join account a on a.id = account_id where " + LIVE + " and ";

    private SessionStore() {}

    /** The session with this hash and scope. Its use is noted, to the minute. */
    public static Future<Optional<Session>> use(Tx tx, String hash, SessionScope scope) {
        String match = "hash = $1 and scope = $2";
        String noted = "with noted as (update login_session set seen_at = now() where " + match + " and " + LIVE
                + " and seen_at < now() - interval '1 minute') ";
        return tx.first(noted + SELECT + match, SessionStore::session, hash, Words.of(scope));
    }

    public static Future<Optional<Session>> find(Tx tx, long id) {
        return tx.first(SELECT + "s.id = $1", SessionStore::session, id);
    }

    /** Newest first; with no user, everybody's. */
    public static Future<Page<Session>> list(Tx tx, @Nullable Long userId, Paging paging) {
        Where where = new Where().and("account_id = ?", userId).and("s.id < ?", paging.after(Long::valueOf));
        String sql = SELECT + where + "order by s.id desc limit " + where.bind(paging.rows());
        return tx.sql(sql).with(where).list(SessionStore::session).map(rows -> paging.page(rows, Session::id));
    }

    /** Also drops the user's sessions of this scope that have expired, and the least recently used if there are too many. */
    public static Future<Session> open(Tx tx, String hash, long userId, SessionScope scope, Visitor visitor) {
        String mine = "account_id = $1 and scope = $2";
        String prune = "delete from login_session where " + mine + " and id not in (select id from login_session where "
                + mine + " and " + LIVE + " order by seen_at desc limit $3::int)";
        return tx.execute(prune, userId, Words.of(scope), KEPT_PER_USER_AND_SCOPE - 1)
                .compose(pruned -> tx.list(
                        """
                        insert into login_session (hash, account_id, scope, address, agent, idle, expires_at)
                        values ($1, $2, $3, $4, $5, $6::bigint * interval '1 s', now() + $7::bigint * interval '1 s') returning id
                        """,
                        row -> row.getLong(0),
                        hash,
                        userId,
                        Words.of(scope),
                        visitor.address(),
                        visitor.agent(),
                        scope.idle().toSeconds(),
                        scope.lifetime().toSeconds()))
                .compose(ids -> find(tx, ids.get(0)))
                .map(Optional::orElseThrow);
    }

    public static Future<Void> end(Tx tx, long id) {
        tx.tellAll(Topic.ACCESS);
        return tx.execute("delete from login_session where id = $1", id).mapEmpty();
    }

    public static Future<Void> endAll(Tx tx, long userId, @Nullable Long except) {
        tx.tellAll(Topic.ACCESS);
        return tx.execute(
                        "delete from login_session where account_id = $1 and id is distinct from $2::bigint",
                        userId,
                        except)
                .mapEmpty();
    }

    private static Session session(Row row) {
        return new Session(
                row.getLong("id"),
                row.getLong("account_id"),
                row.getString("name"),
                Rows.word(row, "scope", SessionScope.class),
                new Visitor(row.getString("address"), row.getString("agent")),
                Rows.instant(row, "created_at"),
                Rows.instant(row, "seen_at"),
                Rows.instant(row, "expires_at"));
    }
}

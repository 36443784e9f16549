package io.carillon.access.login;

import io.carillon.access.user.User;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Duration;

/** Recent wrong passwords, and the networks from which users have given the right one. */
public final class LoginStore {
    /**
     * Wrong passwords within the window.
     *
     * @param familiar the user has logged in from this network in the last 90 days
     */
    public record Failures(int ofBoth, int ofName, int ofNetwork, boolean familiar) {}

    private static final String RECENT = "at > now() - $3::bigint * interval '1 s'";
    private static final String FAMILIAR = "at > now() - interval '90 days'";

    private LoginStore() {}

    public static Future<Failures> failures(Tx tx, String nameHash, String network, Duration window, String name) {
        return tx.list(
                        """
                select count(*) filter (where name_hash = $1 and network = $2), count(*) filter (where name_hash = $1),
                       count(*) filter (where network = $2),
                       exists (select from login_network n join account a on a.id = n.account_id
                               where a.name_key = $4 and n.network = $2 and n.%s)
                from login_failure where %s
                """.formatted(FAMILIAR, RECENT),
                        row -> new Failures(row.getInteger(0), row.getInteger(1), row.getInteger(2), row.getBoolean(3)),
                        nameHash,
                        network,
                        window.toSeconds(),
                        User.key(name))
                .map(rows -> rows.get(0));
    }

    /** Also drops the failures that no longer count, which keeps the table small enough to scan. */
    public static Future<Void> addFailure(Tx tx, String nameHash, String network, Duration window) {
        return tx.execute(
                        "with dropped as (delete from login_failure where not " + RECENT
                                + ") insert into login_failure (name_hash, network) values ($1, $2)",
                        nameHash,
                        network,
                        window.toSeconds())
                .mapEmpty();
    }

    public static Future<Void> forgive(Tx tx, String nameHash) {
        return tx.execute("delete from login_failure where name_hash = $1", nameHash)
                .mapEmpty();
    }

    public static Future<Void> addFamiliar(Tx tx, long userId, String network) {
        return tx.execute(
                        "delete from login_network where account_id = $1 and (network = $2 or not " + FAMILIAR + ")",
                        userId,
                        network)
                .compose(dropped ->
                        tx.execute("insert into login_network (account_id, network) values ($1, $2)", userId, network))
                .mapEmpty();
    }
}

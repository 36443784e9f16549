package io.carillon.access.login;

import io.carillon.access.user.User;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Duration;

/** Recent wrong passwords, and the networks from which users have given the right one. */
final class LoginStore {
    /**
     * Wrong passwords within the window.
     *
     * @param familiar the user has logged in from this network in the last 90 days
     */
    record Failures(int ofBoth, int ofName, int ofNetwork, boolean familiar) {}

    private static final String RECENT = "at > now() - #{window}::bigint * interval '1 s'";
    private static final String FAMILIAR = "at > now() - interval '90 days'";

    private LoginStore() {}

    static Future<Failures> failures(Tx tx, String nameHash, String network, Duration window, String name) {
        return tx.sql("""
                select count(*) filter (where name_hash = #{nameHash} and network = #{network}) as of_both, count(*) filter (where name_hash = #{nameHash}) as of_name,
                       count(*) filter (where network = #{network}) as of_network,
                       exists (select from login_network n join account a on a.id = n.account_id
                               where a.name_key = #{nameKey} and n.network = #{network} and n.%s) as familiar
                from login_failure where %s
                """.formatted(FAMILIAR, RECENT))
                .with("nameHash", nameHash)
                .with("network", network)
                .with("window", window.toSeconds())
                .with("nameKey", User.key(name))
                .one(row -> new Failures(
                        row.getInteger("of_both"),
                        row.getInteger("of_name"),
                        row.getInteger("of_network"),
                        row.getBoolean("familiar")));
    }

    /** Also drops the failures that no longer count, which keeps the table small enough to scan. */
    static Future<Void> addFailure(Tx tx, String nameHash, String network, Duration window) {
        return tx.sql("with dropped as (delete from login_failure where not " + RECENT
                        + ") insert into login_failure (name_hash, network) values (#{nameHash}, #{network})")
                .with("nameHash", nameHash)
                .with("network", network)
                .with("window", window.toSeconds())
                .execute()
                .mapEmpty();
    }

    static Future<Void> forgive(Tx tx, String nameHash) {
        return tx.sql("delete from login_failure where name_hash = #{nameHash}")
                .with("nameHash", nameHash)
                .execute()
                .mapEmpty();
    }

    static Future<Void> addFamiliar(Tx tx, long userId, String network) {
        return tx.sql("delete from login_network where account_id = #{userId} and (network = #{network} or not "
                        + FAMILIAR + ")")
                .with("userId", userId)
                .with("network", network)
                .execute()
                .compose(dropped -> tx.sql(
                                "insert into login_network (account_id, network) values (#{userId}, #{network})")
                        .with("userId", userId)
                        .with("network", network)
                        .execute())
                .mapEmpty();
    }
}

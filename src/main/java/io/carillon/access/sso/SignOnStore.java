package io.carillon.access.sso;

import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Optional;

/** What ties users and sessions to the provider. */
final class SignOnStore {
    private SignOnStore() {}

    static Future<Optional<Long>> userOf(Tx tx, String issuer, String subject) {
        return tx.sql("select id from account where issuer = #{issuer} and subject = #{subject}")
                .with("issuer", issuer)
                .with("subject", subject)
                .first(row -> row.getLong("id"));
    }

    static Future<Integer> vouch(Tx tx, long userId, String issuer, String subject, Duration lifetime) {
        return tx.sql("""
                update account set issuer = #{issuer}, subject = #{subject}, last_login_at = now(),
                                   vouched_until = now() + #{lifetime}::bigint * interval '1 s'
                where id = #{id}
                """)
                .with("id", userId)
                .with("issuer", issuer)
                .with("subject", subject)
                .with("lifetime", lifetime.toSeconds())
                .execute();
    }

    static Future<Integer> bind(Tx tx, long sessionId, String idToken, Duration lifetime) {
        return tx.sql("""
                update login_session set id_token = #{idToken}, expires_at = now() + #{lifetime}::bigint * interval '1 s'
                where id = #{id}
                """)
                .with("id", sessionId)
                .with("idToken", idToken)
                .with("lifetime", lifetime.toSeconds())
                .execute();
    }

    static Future<Optional<String>> idToken(Tx tx, long sessionId) {
        return tx.sql("select id_token from login_session where id = #{id} and id_token is not null")
                .with("id", sessionId)
                .first(row -> row.getString("id_token"));
    }
}

package io.carillon.access.token;

import io.carillon.access.user.Rights;
import io.carillon.access.user.RightsStore;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** API tokens, by the hashes of their secrets. */
public final class ApiTokenStore {
    private static final String SELECT =
            "select h.id, h.name, h.owner_id, a.name as owner, h.created_at, h.expires_at, h.last_used_at, "
                    + RightsStore.OF_TOKEN.columns()
                    + " from api_token h left join account a on a.id = h.owner_id where ";
    private static final String VALID = "hash = #{hash} and (expires_at is null or expires_at > now())"
            + " and not exists (select from account where id = owner_id and vouched_until < now())";

    private ApiTokenStore() {}

    /** The token with this hash, unless it or the provider's word for its owner has expired. Its use is noted, to the minute. */
    public static Future<Optional<ApiToken>> use(Tx tx, String hash) {
        String noted = "with noted as (update api_token set last_used_at = now() where " + VALID
                + " and (last_used_at is null or last_used_at < now() - interval '1 minute')) ";
        return tx.sql(noted + SELECT + VALID).with("hash", hash).first(ApiTokenStore::token);
    }

    static Future<Optional<ApiToken>> find(Tx tx, long id) {
        return tx.sql(SELECT + "h.id = #{id}").with("id", id).first(ApiTokenStore::token);
    }

    /** Newest first; with no owner, everybody's. */
    static Future<Page<ApiToken>> list(Tx tx, @Nullable Long ownerId, Paging paging) {
        Where where = new Where().and("owner_id = ?", ownerId).and("h.id < ?", paging.after(Long::valueOf));
        String sql = SELECT + where + "order by h.id desc limit " + where.bind(paging.rows());
        return tx.sql(sql).with(where).list(ApiTokenStore::token).map(rows -> paging.page(rows, ApiToken::id));
    }

    static Future<Long> count(Tx tx, @Nullable Long ownerId) {
        return tx.sql("select count(*) from api_token where coalesce(owner_id, 0) = coalesce(#{ownerId}::bigint, 0)")
                .with("ownerId", ownerId)
                .one(row -> row.getLong("count"));
    }

    /** Empty if the owner has a token of this name. */
    static Future<Optional<ApiToken>> insert(
            Tx tx, String name, String hash, @Nullable Long ownerId, Rights rights, @Nullable Instant expiresAt) {
        return tx.sql("""
                insert into api_token (name, hash, owner_id, administrator, everywhere, scripts, expires_at)
                values (#{name}, #{hash}, #{ownerId}, #{administrator}, #{everywhere}, #{scripts}, #{expiresAt}) on conflict do nothing returning id
                """)
                .with("name", name)
                .with("hash", hash)
                .with("ownerId", ownerId)
                .with("administrator", rights.administrator())
                .with("everywhere", rights.everywhere())
                .with("scripts", rights.scripts())
                .with("expiresAt", expiresAt)
                .first(row -> row.getLong("id"))
                .compose(made -> made.map(id -> RightsStore.OF_TOKEN
                                .replaceRoles(tx, id, rights)
                                .compose(stored -> find(tx, id)))
                        .orElse(Future.succeededFuture(Optional.empty())));
    }

    static Future<Void> delete(Tx tx, long id) {
        tx.tellAll(Topic.ACCESS);
        return tx.sql("delete from api_token where id = #{id}")
                .with("id", id)
                .execute()
                .mapEmpty();
    }

    private static ApiToken token(Row row) {
        return new ApiToken(
                row.getLong("id"),
                row.getString("name"),
                row.getLong("owner_id"),
                row.getString("owner"),
                RightsStore.read(row),
                Rows.instant(row, "created_at"),
                Rows.instantOrNull(row, "expires_at"),
                Rows.instantOrNull(row, "last_used_at"));
    }
}

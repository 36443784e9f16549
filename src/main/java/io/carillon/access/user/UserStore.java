package io.carillon.access.user;

import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Users. Every change of rights or password tells {@link Topic#ACCESS}. */
public final class UserStore {
    /** A user with what a password is checked against. */
    public record Keyed(User user, @Nullable String hash, int passwordVersion) {
        @Override
        public String toString() {
            return user.name();
        }
    }

    private static final String SELECT =
            "select h.id, h.name, h.password, h.password_version, h.version, h.created_at, h.last_login_at, h.issuer, "
                    + RightsStore.OF_USER.columns() + " from account h where ";

    private UserStore() {}

    public static Future<Optional<User>> find(Tx tx, long id) {
        return tx.sql(SELECT + "h.id = #{id}").with("id", id).first(UserStore::user);
    }

    public static Future<Optional<Keyed>> named(Tx tx, String name) {
        return tx.sql(SELECT + "name_key = #{nameKey}")
                .with("nameKey", User.key(name))
                .first(row -> new Keyed(user(row), row.getString("password"), row.getInteger("password_version")));
    }

    static Future<Page<User>> list(Tx tx, Paging paging) {
        Where where = new Where().and("name_key > ?", paging.after(key -> key));
        String sql = SELECT + where + "order by name_key limit " + where.bind(paging.rows());
        return tx.sql(sql)
                .with(where)
                .list(UserStore::user)
                .map(rows -> paging.page(rows, user -> User.key(user.name())));
    }

    /** The names of the administrators who can log in. */
    static Future<List<String>> administrators(Tx tx) {
        return tx.sql("select name from account where administrator and password is not null order by name_key")
                .list(row -> row.getString("name"));
    }

    /**
     * Whether no administrator can log in, or all who can came with an import before the first start and none has this
     * name. The latter holds only once, so a first user who is deleted later stays deleted.
     */
    static Future<Boolean> needsFirstUser(Tx tx, String name) {
        return tx.sql("""
                        with expected as (update imported_installation set admin_expected = false where admin_expected returning true)
                        select not exists (select from account where administrator and password is not null)
                            or (exists (select from expected) and not exists (select from account where name_key = #{name})) as needed
                        """).with("name", name).one(row -> row.getBoolean("needed"));
    }

    /** Empty if the name is taken. */
    static Future<Optional<User>> insert(Tx tx, String name, @Nullable String hash, Rights rights) {
        return tx.sql("""
                insert into account (name, name_key, password, administrator, everywhere, scripts)
                values (#{name}, #{nameKey}, #{password}, #{administrator}, #{everywhere}, #{scripts}) on conflict (name_key) do nothing returning id
                """)
                .with("name", name)
                .with("nameKey", User.key(name))
                .with("password", hash)
                .with("administrator", rights.administrator())
                .with("everywhere", rights.everywhere())
                .with("scripts", rights.scripts())
                .first(row -> row.getLong("id"))
                .compose(made ->
                        made.map(id -> withRoles(tx, id, rights)).orElse(Future.succeededFuture(Optional.empty())));
    }

    static Future<User> setRights(Tx tx, long id, Rights rights) {
        tx.tellAll(Topic.ACCESS);
        return tx.sql(
                        "update account set administrator = #{administrator}, everywhere = #{everywhere}, scripts = #{scripts}, version = version + 1 where id = #{id}")
                .with("id", id)
                .with("administrator", rights.administrator())
                .with("everywhere", rights.everywhere())
                .with("scripts", rights.scripts())
                .execute()
                .compose(updated -> withRoles(tx, id, rights))
                .map(Optional::orElseThrow);
    }

    static Future<Void> setPassword(Tx tx, long id, String hash) {
        tx.tellAll(Topic.ACCESS);
        return tx.sql(
                        "update account set password = #{password}, password_version = password_version + 1 where id = #{id}")
                .with("id", id)
                .with("password", hash)
                .execute()
                .mapEmpty();
    }

    /** Holds the user until the transaction ends. False if they were deleted, or given another password, since the read. */
    public static Future<Boolean> holdUnchanged(Tx tx, Keyed read) {
        return tx.sql(
                        "select from account where id = #{id} and password_version = #{passwordVersion} for no key update")
                .with("id", read.user().id())
                .with("passwordVersion", read.passwordVersion())
                .execute()
                .map(rows -> rows > 0);
    }

    /** {@code rehashed} is a better hash of the same password. */
    public static Future<Void> noteLogin(Tx tx, long id, @Nullable String rehashed) {
        return tx.sql(
                        "update account set last_login_at = now(), password = coalesce(#{rehashed}, password) where id = #{id}")
                .with("id", id)
                .with("rehashed", rehashed)
                .execute()
                .mapEmpty();
    }

    /** With their sessions and API tokens. */
    static Future<Void> delete(Tx tx, long id) {
        tx.tellAll(Topic.ACCESS);
        return tx.sql("delete from account where id = #{id}")
                .with("id", id)
                .execute()
                .mapEmpty();
    }

    private static Future<Optional<User>> withRoles(Tx tx, long id, Rights rights) {
        return RightsStore.OF_USER.replaceRoles(tx, id, rights).compose(stored -> find(tx, id));
    }

    private static User user(Row row) {
        return new User(
                row.getLong("id"),
                row.getString("name"),
                RightsStore.read(row),
                row.getString("password") != null,
                row.getString("issuer") != null,
                row.getInteger("version"),
                Rows.instant(row, "created_at"),
                Rows.instantOrNull(row, "last_login_at"));
    }
}

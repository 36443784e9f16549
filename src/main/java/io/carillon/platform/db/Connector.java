package io.carillon.platform.db;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * How to open a session: the servers that may be the primary, and the settings to apply. Settings are applied by a
 * statement, because poolers refuse those sent at connection time, and some providers drop them without a word.
 */
public final class Connector {
    /** A schema further down the search path may hold another installation, whose tables must not show through. */
    private static final String OWN_SCHEMA =
            "select set_config('search_path', quote_ident(current_schema()), false) where current_schema() is not null";

    static final String REQUIRE_PRIMARY = """
            do $$ begin
                if current_setting('transaction_read_only')::boolean then
                    raise 'the server is a read-only standby; Carillon needs the primary' using errcode = '25006';
                end if;
            end $$""";

    /** A server or role may be tuned to lose its last commits in a crash, and runs that were sent would then run again. */
    private static final String DURABLE_COMMITS =
            "select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'";

    /** A role's own limits would cut short a migration, the wait for one, or a session that is idle on purpose. */
    private static final List<String> LIMITS =
            List.of("statement_timeout", "lock_timeout", "idle_session_timeout", "idle_in_transaction_session_timeout");

    private final Hosts hosts;
    private final Map<String, String> settings;
    final Keyring keyring;

    public Connector(List<PgConnectOptions> servers, Map<String, String> settings) {
        this(new Hosts(servers), settings, new Keyring(null, null));
    }

    private Connector(Hosts hosts, Map<String, String> settings, Keyring keyring) {
        this.keyring = keyring;
        this.hosts = hosts;
        this.settings = new LinkedHashMap<>(settings);
        // The locking reads rely on each statement seeing what committed before it, whatever the role's default.
        this.settings.put("default_transaction_isolation", "read committed");
        // The SQL has backslashes in plain literals.
        this.settings.put("standard_conforming_strings", "on");
        LIMITS.forEach(limit -> this.settings.putIfAbsent(limit, "0"));
    }

    /** Its sessions store and read secrets with these keys. */
    public Connector with(Keyring keys) {
        return new Connector(hosts, settings, keys);
    }

    public Connector with(String setting, Object value) {
        Map<String, String> more = new LinkedHashMap<>(settings);
        more.put(setting, value.toString());
        return new Connector(hosts, more, keyring);
    }

    /**
     * For sessions that touch the live tables by key. Those tables swing between empty and large within seconds, so their
     * statistics are always stale, and a plan made while one was empty would scan it when it is full.
     *
     * <p>For the same reason a join to such a table is written {@code t.id = any(array[x.id])}. With a plain equality the
     * planner may walk the table's whole index, and all of {@code x} for each row; this form leaves it only the probe.
     */
    public Connector withIndexPlans() {
        Connector connector = with("plan_cache_mode", "force_generic_plan");
        for (String method : List.of("seqscan", "bitmapscan", "hashjoin", "mergejoin")) {
            connector = connector.with("enable_" + method, "off");
        }
        return connector;
    }

    /** The statements that every session begins with. They fail on a standby. */
    public String setUp() {
        String calls = settings.entrySet().stream()
                .map(each -> "set_config(" + literal(each.getKey()) + ", " + literal(each.getValue()) + ", false)")
                .collect(Collectors.joining(", "));
        return String.join("; ", DURABLE_COMMITS, "select " + calls, OWN_SCHEMA, REQUIRE_PRIMARY);
    }

    /** The only server, or the one of several that is the primary. */
    public Future<PgConnectOptions> primary(Vertx vertx, Duration patience) {
        return hosts.primary(vertx, patience);
    }

    /** A session outside any pool, which the caller closes. */
    public Future<PgConnection> open(Vertx vertx, Duration patience) {
        return primary(vertx, patience)
                .compose(server -> Login.to(vertx, server))
                .compose(connection -> Database.logBreaks(connection)
                        .query(setUp())
                        .execute()
                        .onFailure(failure -> connection.close())
                        .map(connection));
    }

    private static String literal(String text) {
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}

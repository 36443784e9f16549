package io.carillon.platform.db;

import io.carillon.platform.host.CannotStart;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxException;
import io.vertx.pgclient.PgConnectOptions;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the primary among a URL's hosts. After a promotion the former primary may come back and take writes too, and
 * sessions must not be spread over both. So the host in use is kept while it takes writes, and is otherwise given up
 * only for one that is not on an earlier timeline. Safe to share between verticles.
 */
final class Hosts {
    /** Where a server that takes writes stands. Timelines compare only within one {@code system}. */
    record Lineage(String system, long timeline) {
        /** Of a server that does not tell. */
        static final Lineage UNKNOWN = new Lineage("", 0);
    }

    /** Fails unless the server takes writes. */
    interface Probe {
        Future<Lineage> of(Vertx vertx, PgConnectOptions server);
    }

    private record Primary(int place, Lineage lineage) {
        boolean isBehind(@Nullable Primary other) {
            return other != null
                    && lineage.system().equals(other.lineage.system())
                    && lineage.timeline() < other.lineage.timeline();
        }
    }

    /** How long a host that takes writes waits for silent ones, which may have the better claim. */
    private static final long GRACE_MS = 500;

    private static final String LINEAGE = """
            select system_identifier::text, left(pg_walfile_name(pg_current_wal_insert_lsn()), 8) from pg_control_system()""";

    private final List<PgConnectOptions> servers;
    private final Probe probe;
    private volatile @Nullable Primary inUse;

    Hosts(List<PgConnectOptions> servers) {
        this(servers, Hosts::ask);
    }

    Hosts(List<PgConnectOptions> servers, Probe probe) {
        this.servers = List.copyOf(servers);
        this.probe = probe;
    }

    Future<PgConnectOptions> primary(Vertx vertx, Duration patience) {
        if (servers.size() == 1) {
            return Future.succeededFuture(new PgConnectOptions(servers.get(0)));
        }
        Promise<Void> heard = Promise.promise();
        List<Future<Primary>> probes = IntStream.range(0, servers.size())
                .mapToObj(place -> probe.of(vertx, servers.get(place))
                        .timeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                        .map(lineage -> new Primary(place, lineage))
                        .onSuccess(found -> {
                            if (isInUse(found)) {
                                heard.tryComplete();
                            } else if (!found.isBehind(inUse)) {
                                vertx.setTimer(GRACE_MS, id -> heard.tryComplete());
                            }
                        }))
                .toList();
        Future.join(probes).onComplete(all -> heard.tryComplete());
        return heard.future().compose(enough -> choose(probes));
    }

    private boolean isInUse(Primary found) {
        Primary used = inUse;
        return used != null && used.place() == found.place();
    }

    private synchronized Future<PgConnectOptions> choose(List<Future<Primary>> probes) {
        Primary chosen = probes.stream()
                .filter(Future::succeeded)
                .map(Future::result)
                .filter(found -> isInUse(found) || !found.isBehind(inUse))
                .max(Comparator.comparing(this::isInUse)
                        .thenComparingLong(found -> found.lineage().timeline())
                        .thenComparingInt(found -> -found.place()))
                .orElse(null);
        if (chosen == null) {
            return Future.failedFuture(whyNone(probes));
        }
        inUse = chosen;
        return Future.succeededFuture(new PgConnectOptions(servers.get(chosen.place())));
    }

    private Throwable whyNone(List<Future<Primary>> probes) {
        StringJoiner reasons = new StringJoiner("; ", "no host is the primary (", ")");
        for (int place = 0; place < probes.size(); place++) {
            Throwable failure = probes.get(place).cause();
            reasons.add(servers.get(place).getHost() + ":" + servers.get(place).getPort() + ": "
                    + (failure != null
                            ? CannotStart.describe(failure)
                            : "a former primary, which a node takes only after a restart"));
        }
        return VertxException.noStackTrace(reasons.toString());
    }

    private static Future<Lineage> ask(Vertx vertx, PgConnectOptions server) {
        return Login.to(vertx, server)
                .compose(connection -> Database.logBreaks(connection)
                        .query(Connector.REQUIRE_PRIMARY)
                        .execute()
                        .compose(writable -> connection
                                .query(LINEAGE)
                                .execute()
                                .map(rows -> rows.iterator().next())
                                .map(row -> new Lineage(row.getString(0), Long.parseLong(row.getString(1), 16)))
                                .recover(failure -> Outage.explains(failure)
                                        ? Future.failedFuture(failure)
                                        : Future.succeededFuture(Lineage.UNKNOWN)))
                        .eventually(connection::close));
    }
}

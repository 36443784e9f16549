package io.carillon.core.run;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.job.Sharing;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.carillon.protocol.PriorityLine;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import io.vertx.sqlclient.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The permits of resources, which are columns of the live rows. Only a run's owner puts it in line or takes it out, always
 * with a new route. Whichever transaction frees or asks for a permit hands out what is free, as its last step.
 */
public final class PermitStore {
    /** A run that is to stand in line. */
    public record Claim(long runId, Sharing sharing) {}

    private static final Phrase GRANTED = Phrase.of("resource.granted");

    /** The planner does not infer the first half, which the index needs. */
    private static final String IN_LINE = "permitted is not null and not permitted";

    /**
     * Skips in the index from one set of resources to the next, and reads the head of each priority's line. So the cost
     * follows the number of sets and of permits, and not that of waiting runs.
     */
    private static final String HEADS = """
            with recursive wanted as (
                (select resources from live_run where %2$s order by resources limit 1)
                union all
                select next.resources from wanted, lateral (
                    select resources from live_run where %2$s and resources > wanted.resources
                    order by resources limit 1) next),
            held as materialized (
                select name, count(*) from live_run, unnest(resources) name where permitted = true group by name),
            room as materialized (
                select resources, array(
                    select (select permits from resource where name = needed.name)
                        - coalesce((select count from held where name = needed.name), 0)::int
                    from unnest(resources) with ordinality needed(name, place) order by place) as free
                from wanted)
            select r.id, r.route, r.job_id, room.resources, level, r.due_at, coalesce(r.passed, 0), room.free,
                statement_timestamp()
            from room, generate_series(0, %1$d) level, lateral (
                select id, route, job_id, due_at, passed from live_run
                where %2$s and resources = room.resources and priority = level order by due_at, id
                limit (select greatest(0, coalesce(min(each), 1000)) + 1 from unnest(room.free) each)) r
            where exists (select from room, unnest(free) each where each > 0 or each is null)
            """.formatted(PriorityLine.HIGHEST, IN_LINE);

    /** A locked row is being ended or routed anew. Waiting for it with the lock of the permits could deadlock. */
    private static final String GRANT = """
            update live_run r set permitted = new.granted, passed = case when not new.granted then new.passed end,
                message = case when new.granted then $5::text else r.message end,
                reason = case when new.granted then $6::text::jsonb else r.reason end
            from unnest($1::bigint[], $2::int[], $3::boolean[], $4::int[]) new(id, route, granted, passed), lateral (
                select id from live_run where id = new.id and route = new.route and permitted is false
                for update skip locked) unlocked
            where r.id = any(array[unlocked.id])
            returning r.id, r.route, r.job_id, new.granted
            """;

    private PermitStore() {}

    /** Puts runs in line, whose routes this transaction has just changed. */
    public static Future<?> claim(Tx tx, List<Claim> claims) {
        if (claims.isEmpty()) {
            return Future.succeededFuture();
        }
        handOut(tx);
        return tx.execute(
                """
                update live_run r set permitted = false, resources = string_to_array(new.resources, ','), priority = new.priority
                from unnest($1::bigint[], $2::text[], $3::int[]) new(id, resources, priority) where r.id = any(array[new.id])
                """,
                Columns.longs(claims, Claim::runId),
                Columns.texts(claims, claim -> String.join(",", claim.sharing().resources())),
                Columns.ints(claims, claim -> claim.sharing().priority()));
    }

    /** Has what is free handed out just before the transaction commits, so that the lock is the last that it takes. */
    public static void handOut(Tx tx) {
        tx.beforeCommit(PermitStore.class, () -> grant(tx));
    }

    /** All that are held in the cluster. */
    public static Future<List<Permit>> held(Tx tx) {
        return tx.sql("select id, route from live_run where permitted = true")
                .list(row -> new Permit(row.getLong("id"), row.getInteger("route")));
    }

    /**
     * For a new owner, which may not have room for all of the slices' runs. Takes those out of line that cannot have been
     * sent; each gets its old place when it asks again. Gives the others, which the owner must look after.
     */
    public static Future<List<LiveRun>> adopt(Tx tx, HeldSlices slices) {
        return tx.sql("""
                update live_run set permitted = null, executor = null, instance = null
                where permitted is not null and (not permitted or executor is null) and (job_id % 32)::int = any(#{slices})
                """)
                .with("slices", ClusterStore.slices(slices))
                .execute()
                .compose(withdrawn -> tx.sql("select " + LiveRunStore.COLUMNS
                                + " from live_run r where permitted = true and (job_id % 32)::int = any(#{slices})")
                        .with("slices", ClusterStore.slices(slices))
                        .list(LiveRunStore::run));
    }

    private static Future<?> grant(Tx tx) {
        // A connection runs its statements in order, so the reading begins only once the lock is held.
        Future<Void> locked = Locks.permits(tx);
        Future<List<Row>> heads = tx.list(HEADS, row -> row);
        return locked.compose(held -> heads)
                .compose(rows -> rows.isEmpty() ? Future.succeededFuture() : store(tx, decide(rows)));
    }

    private static PermitLine.Turn decide(List<Row> rows) {
        Map<String, Integer> free = new HashMap<>();
        List<PermitLine.Waiter> waiters = new ArrayList<>();
        for (Row row : rows) {
            List<String> resources = List.of(row.getArrayOfStrings(3));
            Integer[] counts = row.getArrayOfIntegers(7);
            for (int i = 0; i < counts.length; i++) {
                if (counts[i] != null) {
                    free.put(resources.get(i), counts[i]);
                }
            }
            waiters.add(new PermitLine.Waiter(
                    new Permit(row.getLong(0), row.getInteger(1)),
                    row.getLong(2),
                    resources,
                    row.getInteger(4),
                    row.getOffsetDateTime(5).toInstant(),
                    row.getInteger(6)));
        }
        return PermitLine.next(waiters, free, rows.get(0).getOffsetDateTime(8).toInstant());
    }

    private static Future<Void> store(Tx tx, PermitLine.Turn turn) {
        if (turn.granted().isEmpty()) {
            return Future.succeededFuture();
        }
        Set<PermitLine.Waiter> granted = new HashSet<>(turn.granted());
        List<PermitLine.Waiter> changed = Stream.concat(turn.granted().stream(), turn.passedOver().stream())
                .toList();
        return tx.list(
                        GRANT,
                        row -> row,
                        Columns.longs(changed, waiter -> waiter.permit().runId()),
                        Columns.ints(changed, waiter -> waiter.permit().route()),
                        Columns.flags(changed, granted::contains),
                        Columns.ints(changed, PermitLine.Waiter::passed),
                        Reasons.text(GRANTED),
                        Json.encode(GRANTED.stored()))
                .onSuccess(rows -> rows.stream()
                        .filter(row -> row.getBoolean(3))
                        .forEach(row -> tx.tellOwner(Topic.PERMITS, row.getLong(2), row.getLong(0), row.getInteger(1))))
                .mapEmpty();
    }
}

package io.carillon.engine.registry;

import io.carillon.core.cluster.Heartbeat;
import io.carillon.core.group.Abilities;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.group.Maintenance;
import io.carillon.core.run.Reasons;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Keyring;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.protocol.Messages;
import io.carillon.protocol.Registration;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The registry: which executors each group has. */
public final class ExecutorStore {
    /** A group as the registry needs it. {@code tokens} are those that it accepts, the current one first. */
    public record GroupEntry(
            int id,
            String name,
            List<String> tokens,
            List<String> listed,
            List<String> allowedRanges,
            Maintenance maintenance,
            List<Entry> executors) {
        @Override
        public String toString() {
            return name;
        }
    }

    /** {@code silence} counts only the time in which some node could hear it. */
    public record Entry(
            Executor executor,
            boolean replaced,
            Instant beatAt,
            Duration silence,
            @Nullable Duration sinceRegistration) {}

    /** What storing a beat found. */
    public record Stored(
            Executor executor, boolean changed, @Nullable String problem) {}

    private ExecutorStore() {}

    public static Future<Collection<GroupEntry>> all(Tx tx) {
        Map<Integer, GroupEntry> groups = new LinkedHashMap<>();
        return tx.list("""
                        select g.id, g.name, g.addresses, g.allowed_ranges, g.maintenance,
                            array_remove(array[g.token, case when g.previous_token_until > now() then g.previous_token end], null) as tokens,
                            e.instance, e.address, e.stock, e.token, e.status, e.replaced, e.beat_at, i.back_at, e.registered_at, i.alive_at,
                            e.features, e.handlers, e.scripts, e.labels,
                            exists (select from out_of_service o where o.group_id = g.id and o.address = e.address) as out_of_service
                        from installation i, job_group g left join executor e on e.group_id = g.id
                        """, row -> {
                    GroupEntry group = groups.computeIfAbsent(
                            row.getInteger("id"),
                            id -> new GroupEntry(
                                    id,
                                    row.getString("name"),
                                    Rows.texts(row, "tokens").stream()
                                            .map(tx.keyring()::open)
                                            .toList(),
                                    Rows.texts(row, "addresses"),
                                    Rows.texts(row, "allowed_ranges"),
                                    Maintenance.stored(Rows.json(row, "maintenance")),
                                    new ArrayList<>()));
                    return row.getValue("instance") != null && group.executors().add(entry(row, tx.keyring()));
                })
                .map(read -> groups.values());
    }

    /**
     * Stores that an executor is alive. Any other instance on its address has been replaced. A stock executor keeps the id that it was given, unless it had said goodbye.
     *
     * @param registered the executor called, rather than answered a probe
     */
    public static Future<Stored> beat(Tx tx, Heartbeat beat, Executor.Status status, boolean registered) {
        Registration said = beat.registration();
        return tx.execute("select pg_advisory_xact_lock($1::int, hashtext($2))", beat.groupId(), said.address())
                .compose(locked -> tx.sql("""
                        with known as (
                            select instance, status, token from executor
                            where group_id = #{group} and address = #{address} and coalesce(instance = #{instance}::text,
                                stock and not replaced and (status = 'up' or #{status} <> 'up' or not #{registered}))),
                        stored as (
                            insert into executor as e (group_id, instance, address, stock, token, status, handlers, scripts,
                                                       features, labels, version, load, registered_at)
                            values (#{group}, coalesce(#{instance}::text, (select instance from known), gen_random_uuid()::text),
                                    #{address}, #{instance}::text is null, #{token}, #{status}, #{handlers}, #{scripts},
                                    #{features}, #{labels}, #{version}, #{load},
                                    case when #{registered} then now() end)
                            on conflict (group_id, instance) do update set beat_at = case when e.replaced then e.beat_at else now() end,
                                token = excluded.token,
                                handlers = excluded.handlers, scripts = excluded.scripts,
                                features = excluded.features, labels = excluded.labels, load = excluded.load,
                                registered_at = coalesce(excluded.registered_at, e.registered_at),
                                status = case when e.status = 'up' or excluded.status = 'left' then excluded.status else e.status end
                            returning *),
                        replaced as (
                            update executor e set status = 'left', replaced = true, beat_at = now() from stored s
                            where e.group_id = s.group_id and e.address = s.address and e.instance <> s.instance
                              and e.status <> 'left' and s.status = 'up')
                        select g.id, g.name, g.allowed_ranges, s.instance, s.address, s.stock, s.token, s.status, s.problem,
                            s.features, s.handlers, s.scripts, s.labels,
                            exists (select from out_of_service o where o.group_id = g.id and o.address = s.address) as out_of_service,
                            not exists (select from known k where k.status = s.status and k.token = s.token) as changed
                        from stored s join job_group g on g.id = s.group_id
                        """)
                        .with("group", beat.groupId())
                        .with("address", said.address())
                        .with("instance", said.batches() ? said.instance() : null)
                        .with("token", tx.keyring().seal(beat.token()))
                        .with("status", Words.of(status))
                        .with("handlers", Columns.texts(said.handlers(), Messages::storable))
                        .with("scripts", Columns.texts(said.scripts(), Messages::storable))
                        .with("features", Columns.texts(said.features(), Messages::storable))
                        .with("labels", said.details().labels())
                        .with("version", said.details().version())
                        .with("load", said.details().load())
                        .with("registered", registered)
                        .one(row -> new Stored(
                                executor(row, tx.keyring()), row.getBoolean("changed"), row.getString("problem"))))
                .onSuccess(stored -> {
                    if (stored.changed()) {
                        tx.tellAll(Topic.EXECUTORS);
                    }
                });
    }

    /** Notes why the scheduler cannot reach an executor, or with null that it can. */
    public static Future<Integer> setProblem(Tx tx, Executor executor, @Nullable Phrase problem) {
        return tx.sql(
                        "update executor set problem = #{text}, problem_code = #{code} where group_id = #{group} and instance = #{instance}")
                .with("text", problem == null ? null : Reasons.text(problem))
                .with("code", problem == null ? null : Reasons.stored(problem))
                .with("group", executor.groupId())
                .with("instance", executor.id().instance())
                .execute();
    }

    /** Drops executors, but none that has beaten since it was read. */
    public static Future<Integer> drop(Tx tx, List<Entry> entries) {
        tx.tellAll(Topic.EXECUTORS);
        return tx.execute(
                """
                delete from executor e using unnest($1::int[], $2::text[], $3::timestamptz[]) gone(group_id, instance, beat_at)
                where e.group_id = gone.group_id and e.instance = gone.instance and e.beat_at = gone.beat_at
                """,
                Columns.ints(entries, entry -> entry.executor().groupId()),
                Columns.texts(entries, entry -> entry.executor().id().instance()),
                Columns.instants(entries, Entry::beatAt));
    }

    private static Entry entry(Row row, Keyring keyring) {
        // Not the present: after an outage, only the first renewal moves alive_at, and it moves back_at with it.
        Instant now = Rows.instant(row, "alive_at");
        Instant backAt = Rows.instant(row, "back_at");
        Function<Instant, Duration> since = then -> Duration.between(then.isAfter(backAt) ? then : backAt, now);
        Instant beatAt = Rows.instant(row, "beat_at");
        Instant registeredAt = Rows.instantOrNull(row, "registered_at");
        return new Entry(
                executor(row, keyring),
                row.getBoolean("replaced"),
                beatAt,
                since.apply(beatAt),
                registeredAt == null ? null : since.apply(registeredAt));
    }

    private static Executor executor(Row row, Keyring keyring) {
        return new Executor(
                new ExecutorId(row.getString("address"), row.getString("instance")),
                row.getInteger("id"),
                row.getString("name"),
                row.getBoolean("stock"),
                Rows.word(row, "status", Executor.Status.class),
                keyring.open(row.getString("token")),
                Rows.texts(row, "allowed_ranges"),
                Abilities.of(row),
                row.getBoolean("out_of_service"));
    }
}

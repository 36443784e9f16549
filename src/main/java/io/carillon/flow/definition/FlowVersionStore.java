package io.carillon.flow.definition;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.carillon.input.InvalidInput;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Flows' definitions. They never change and their ids are never used again, so the cache needs no checks. */
public final class FlowVersionStore {
    private static final int CACHED_STEPS = 50_000;
    private static final int CHARACTERS_PER_STEP = 500;
    private static final Logger LOG = LoggerFactory.getLogger(FlowVersionStore.class);

    private final Cache<Long, FlowVersion> cache = Caffeine.newBuilder()
            .maximumWeight(CACHED_STEPS)
            .weigher((Long id, FlowVersion version) -> version.graph().steps().stream()
                    .mapToInt(FlowVersionStore::weight)
                    .sum())
            .executor(Runnable::run)
            .build();

    /** The flows' present definitions, or a deleted flow's last, by flow id. One that cannot be read is left out. */
    public Future<Map<Long, FlowVersion>> current(Tx tx, Collection<Long> flowIds) {
        if (flowIds.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return tx.sql(
                        "select (select max(id) from flow_version where flow_id = flow.id) as id from unnest(#{flows}::bigint[]) flow(id)")
                .with("flows", Columns.longs(Set.copyOf(flowIds)))
                .list(row -> Optional.ofNullable(row.getLong("id")))
                .compose(ids -> byId(tx, ids.stream().flatMap(Optional::stream).toList()))
                .map(versions ->
                        versions.values().stream().collect(Collectors.toMap(FlowVersion::flowId, version -> version)));
    }

    /** Makes this the definition of its flow. Its own id is not used. */
    public Future<Void> add(Tx tx, FlowVersion version) {
        return retire(tx, List.of(version.flowId()))
                .compose(retired -> tx.sql("""
                        insert into flow_version (flow_id, version, definition, job_ids, zone, calendar)
                        values (#{flow}, #{number}, #{definition}, #{jobs}, #{zone}, #{calendar}) returning id
                        """)
                        .with("flow", version.flowId())
                        .with("number", version.number())
                        .with("definition", version.definition().toMap())
                        .with("jobs", Columns.longs(version.jobIds()))
                        .with("zone", version.zone().getId())
                        .with("calendar", version.calendar())
                        .one(row -> row.getLong("id")))
                .onSuccess(id -> cache.put(id, version.storedAs(id)))
                .mapEmpty();
    }

    /** The present definitions of these flows, of their sub-flows, and so on, by flow id. */
    Future<Map<Long, FlowVersion>> withSubFlows(Tx tx, Collection<Long> flowIds) {
        return descend(tx, flowIds, new LinkedHashMap<>());
    }

    static Future<Integer> noteEditor(Tx tx, long flowId, String who) {
        return tx.sql("update flow_version set edited_by = #{who} where flow_id = #{flow} and replaced_at is null")
                .with("who", who)
                .with("flow", flowId)
                .execute();
    }

    /** Who last edited the flow, and who last did so while this was its definition. */
    public static Future<List<String>> editors(Tx tx, FlowVersion version) {
        return tx.sql("""
                select edited_by from flow_version where edited_by is not null
                  and id in (#{id}, (select max(id) from flow_version where flow_id = #{flow}))
                """)
                .with("id", version.id())
                .with("flow", version.flowId())
                .list(row -> row.getString("edited_by"));
    }

    /** Ends the hold of these flows on their jobs and calendars. */
    public Future<Void> retire(Tx tx, List<Long> flowIds) {
        return tx.sql(
                        "update flow_version set replaced_at = now(), calendar = null where flow_id = any(#{flows}) and replaced_at is null")
                .with("flows", Columns.longs(flowIds))
                .execute()
                .mapEmpty();
    }

    /** Needs no query if all are cached. One that cannot be read is left out. */
    public Future<Map<Long, FlowVersion>> byId(Tx tx, Collection<Long> ids) {
        Map<Long, FlowVersion> found = new HashMap<>(cache.getAllPresent(ids));
        List<Long> missing =
                ids.stream().filter(id -> !found.containsKey(id)).distinct().toList();
        if (missing.isEmpty()) {
            return Future.succeededFuture(found);
        }
        return tx.sql("select * from flow_version where id = any(#{ids})")
                .with("ids", Columns.longs(missing))
                .list(FlowVersionStore::version)
                .map(loaded -> {
                    loaded.stream().flatMap(Optional::stream).forEach(version -> {
                        found.put(version.id(), version);
                        cache.put(version.id(), version);
                    });
                    return found;
                });
    }

    private Future<Map<Long, FlowVersion>> descend(Tx tx, Collection<Long> flowIds, Map<Long, FlowVersion> found) {
        if (flowIds.isEmpty()) {
            return Future.succeededFuture(found);
        }
        return current(tx, flowIds).compose(level -> {
            found.putAll(level);
            return descend(
                    tx,
                    level.values().stream()
                            .flatMap(version -> version.subFlows().stream())
                            .filter(id -> !found.containsKey(id))
                            .toList(),
                    found);
        });
    }

    /** One damaged row must not fail the batch of results that it is read for. */
    private static Optional<FlowVersion> version(Row row) {
        try {
            return Optional.of(new FlowVersion(
                    row.getLong("id"),
                    row.getLong("flow_id"),
                    row.getInteger("version"),
                    FlowDefinition.read(Rows.json(row, "definition")),
                    List.of(row.getArrayOfLongs("job_ids")),
                    ZoneId.of(row.getString("zone")),
                    row.getString("calendar")));
        } catch (InvalidInput | DateTimeException e) {
            LOG.error("A definition of the flow {} cannot be read: {}", row.getLong("flow_id"), e.getMessage());
            return Optional.empty();
        }
    }

    private static int weight(FlowStep step) {
        return 1
                + step.after().size() / 10
                + (step.param() == null ? 0 : step.param().length() / CHARACTERS_PER_STEP);
    }

    /** For when the database has gone back, and will give the same ids to other versions. */
    public void forgetAll() {
        cache.invalidateAll();
    }
}

package io.carillon.flow.definition;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.carillon.input.InvalidInput;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import io.vertx.sqlclient.Row;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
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
        return tx.list(
                        "select (select max(id) from flow_version where flow_id = flow.id) from unnest($1::bigint[]) flow(id)",
                        row -> Optional.ofNullable(row.getLong(0)),
                        Columns.longs(Set.copyOf(flowIds)))
                .compose(ids -> byId(tx, ids.stream().flatMap(Optional::stream).toList()))
                .map(versions ->
                        versions.values().stream().collect(Collectors.toMap(FlowVersion::flowId, version -> version)));
    }

    /** Makes this the definition of its flow. Its own id is not used. */
    public Future<Void> add(Tx tx, FlowVersion version) {
        return retire(tx, List.of(version.flowId()))
                .compose(retired -> tx.list(
                        """
                        insert into flow_version (flow_id, version, definition, job_ids, zone, calendar)
                        values ($1, $2, $3::text::jsonb, $4, $5, $6) returning id
                        """,
                        row -> row.getLong(0),
                        version.flowId(),
                        version.number(),
                        Json.encode(version.definition().toMap()),
                        Columns.longs(version.jobIds()),
                        version.zone().getId(),
                        version.calendar()))
                .onSuccess(ids -> cache.put(ids.get(0), version.storedAs(ids.get(0))))
                .mapEmpty();
    }

    /** Ends the hold of these flows on their jobs and calendars. */
    public Future<Void> retire(Tx tx, List<Long> flowIds) {
        return tx.execute(
                        "update flow_version set replaced_at = now(), calendar = null where flow_id = any($1) and replaced_at is null",
                        Columns.longs(flowIds))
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
        return tx.list(
                        "select * from flow_version where id = any($1)",
                        FlowVersionStore::version,
                        Columns.longs(missing))
                .map(loaded -> {
                    loaded.stream().flatMap(Optional::stream).forEach(version -> {
                        found.put(version.id(), version);
                        cache.put(version.id(), version);
                    });
                    return found;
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

package io.carillon.core;

import io.carillon.core.audit.AuditEntry;
import io.carillon.core.audit.AuditStore;
import io.carillon.core.group.GroupStore;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobWriter;
import io.carillon.input.Value;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.JsonText;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One transaction, on somebody's behalf. It is run again if it loses a deadlock, so it must have no other effect. */
public final class Work {
    private final Tx tx;
    private final Principal who;
    private final List<Long> changeIds = new ArrayList<>();

    /** Whoever makes one for a transaction of their own waits for {@link #changeIds} afterwards, as {@link Backend#change} does. */
    public Work(Tx tx, Principal who) {
        this.tx = tx;
        this.who = who;
    }

    public Tx tx() {
        return tx;
    }

    public Principal who() {
        return who;
    }

    /**
     * Carries out the action, unless this principal has made the same call with the same key before. Call it first, before
     * anything is locked.
     *
     * @param call what is asked for, such as {@code backfill 12}
     * @param action gives a record or a map
     * @return the fields of the first reply, and {@code duplicate}
     */
    public Future<Map<String, Object>> once(String call, @Nullable String key, Supplier<Future<?>> action) {
        if (key == null) {
            return action.get().map(reply -> marked(fields(reply), false));
        }
        IdempotencyStore.Key own = new IdempotencyStore.Key(call + " by " + who.name(), key);
        return Locks.idempotencyKey(tx, key)
                .compose(locked -> IdempotencyStore.repeat(tx, List.of(own)))
                .compose(earlier -> earlier.containsKey(own)
                        ? Future.succeededFuture(marked(earlier.get(own), true))
                        : action.get()
                                .compose(reply -> IdempotencyStore.remember(tx, Map.of(own, reply))
                                        .map(marked(fields(reply), false))));
    }

    public Future<Void> audit(AuditEntry entry) {
        return audit(List.of(entry));
    }

    public Future<Void> audit(List<AuditEntry> entries) {
        return AuditStore.add(tx, entries);
    }

    /** The groups that the principal may see, or the named one of them. A group that does not exist holds nothing. */
    public Future<GroupScope> scope(@Nullable String group) {
        GroupScope visible = who.scope(Role.VIEWER);
        if (group == null) {
            return Future.succeededFuture(visible);
        }
        return GroupStore.named(tx, List.of(group), GroupStore.Hold.NOT)
                .map(found ->
                        found.containsKey(group) ? visible.only(found.get(group).id()) : GroupScope.NONE);
    }

    /** Notes edits that the jobs' owners have to confirm before the caller is answered. */
    public List<Job> awaiting(JobWriter.Saved saved) {
        changeIds.addAll(saved.changeIds());
        return saved.jobs();
    }

    public List<Long> changeIds() {
        return List.copyOf(changeIds);
    }

    private static Value fields(Object reply) {
        return JsonText.read(JsonText.write(reply));
    }

    private static Map<String, Object> marked(Value reply, boolean duplicate) {
        Map<String, Object> fields = new LinkedHashMap<>();
        ((Map<?, ?>) Objects.requireNonNull(reply.raw())).forEach((name, value) -> fields.put(name.toString(), value));
        fields.put("duplicate", duplicate);
        return fields;
    }
}

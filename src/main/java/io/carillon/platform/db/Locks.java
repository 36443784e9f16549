package io.carillon.platform.db;

import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Locks that no row stands for. They are held until the transaction ends, and hold across nodes. */
public final class Locks {
    /** As SQL: takes {@link #totals} if it is free, and says whether it was. */
    public static final String TRY_TOTALS =
            "pg_try_advisory_xact_lock(hashtext('carillon totals in ' || current_schema()), 0)";

    private Locks() {}

    /** Two saves that each add half of a cycle must not pass each other. */
    public static Future<Void> children(Tx tx) {
        return take(tx, "children", List.of(0));
    }

    /** Two saves must not both find one name free in a group. */
    public static Future<Void> jobName(Tx tx, int groupId, String name) {
        return take(tx, "names", List.of(Objects.hash(groupId, name)));
    }

    /** Two reruns of the same period must not both find it not yet rerun. */
    public static Future<Void> reruns(Tx tx) {
        return take(tx, "reruns", List.of(0));
    }

    /** Two administrators who each demote the other must not pass each other. */
    public static Future<Void> users(Tx tx) {
        return take(tx, "users", List.of(0));
    }

    /** Only one transaction at a time tells alerts or claims deliveries. */
    public static Future<Void> alerts(Tx tx) {
        return take(tx, "alerts", List.of(0));
    }

    /**
     * An edit of jobs takes this before any slice, and a rehearsal takes it alone. So no edit waits for a row that a
     * rehearsal has changed while it holds a slice, whose firing would wait too.
     */
    public static Future<Void> edits(Tx tx) {
        return tx.sql("select pg_advisory_xact_lock" + (tx.isRehearsal() ? "" : "_shared")
                        + "(hashtext('carillon edits ' || current_schema()), 0)")
                .execute()
                .mapEmpty();
    }

    /** Instances of one application that start together apply the same file, and two sources may want the same job. */
    public static Future<Void> applies(Tx tx) {
        return take(tx, "apply", List.of(0));
    }

    /** Only one transaction at a time hands out the permits of resources. */
    public static Future<Void> permits(Tx tx) {
        return take(tx, "permits", List.of(0));
    }

    /** Makes imports take turns. */
    public static Future<Void> imports(Tx tx) {
        return take(tx, "import", List.of(0));
    }

    /** One transaction at a time adds to the totals, so batches join them in the order in which they were left. */
    public static Future<Void> totals(Tx tx) {
        return take(tx, "totals", List.of(0));
    }

    /** Makes idempotency keys and queue limits exact. By slice, which bounds the number of locks. */
    public static Future<Void> triggers(Tx tx, Collection<Integer> slices) {
        return take(tx, "triggers", slices.stream().distinct().sorted().toList());
    }

    /** Makes the calls that have one idempotency key take turns. */
    public static Future<Void> idempotencyKey(Tx tx, String key) {
        return take(tx, "keys", List.of(key.hashCode()));
    }

    private static Future<Void> take(Tx tx, String name, List<Integer> keys) {
        // Advisory locks belong to the database, where another schema may hold another installation.
        return tx.execute(
                        "select pg_advisory_xact_lock(hashtext($1 || current_schema()), key) from unnest($2::int[]) key",
                        "carillon " + name + " in ",
                        Columns.ints(keys, key -> key))
                .mapEmpty();
    }
}

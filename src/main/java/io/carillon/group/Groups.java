package io.carillon.group;

import io.carillon.core.Backend;
import io.carillon.core.Guards;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.group.FleetStore;
import io.carillon.core.group.Group;
import io.carillon.core.group.GroupKeys;
import io.carillon.core.group.GroupSettings;
import io.carillon.core.group.GroupStore;
import io.carillon.core.group.GroupView;
import io.carillon.input.Durations;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Secrets;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Groups are seen by those with a role in them, and changed by administrators. */
public final class Groups {
    /** A group with the token that was just set. */
    public record Issued(Group group, String token) {
        @Override
        public String toString() {
            return group.name();
        }
    }

    /** An order for a new token, which is generated if it is null. {@code force} may cut executors off. */
    public record Rotation(@Nullable String token, Duration grace, boolean force) {
        @Override
        public String toString() {
            return "Rotation with a grace of " + grace;
        }
    }

    private final Backend backend;
    private final Guards guards;
    private final GroupTokens tokens;

    public Groups(Backend backend, Guards guards, GroupTokens tokens) {
        this.backend = backend;
        this.guards = guards;
        this.tokens = tokens;
    }

    public Future<Page<GroupView>> list(Principal who, Paging paging) {
        return backend.within(who, null, (tx, scope) -> GroupStore.list(tx, scope, paging));
    }

    public Future<GroupView> get(Principal who, String name) {
        return backend.within(who, name, (tx, scope) -> GroupStore.list(tx, scope, new Paging(1, null)))
                .map(page -> page.items().stream().findFirst().orElseThrow(() -> missing(name)));
    }

    public Future<Issued> create(Work work, GroupInput input) {
        work.who().require(Permission.ADMINISTRATOR);
        String token = Objects.requireNonNullElseGet(input.token(), Secrets::newToken);
        checkStrength(token, input.settings(), "token");
        return GroupStore.insert(work.tx(), input.name(), token, input.settings())
                .map(created -> created.orElseThrow(() -> Refusal.conflict(
                        new InvalidInput("name", Phrase.of("group.taken", Words.quote(input.name()))))))
                .compose(group -> saved(work, "create", null, group))
                .map(group -> new Issued(group, token));
    }

    /** Changes nothing, and leaves no audit line, if the settings are those that are stored. */
    public Future<Group> update(Work work, String name, GroupSettings settings) {
        return update(work, name, stored -> settings, null);
    }

    /** With a version, refuses if somebody else has changed the group since. */
    Future<Group> update(Work work, String name, UnaryOperator<GroupSettings> change, @Nullable Integer version) {
        return locked(work, name)
                .map(before -> {
                    if (version != null && version != before.version()) {
                        throw Refusal.conflict(
                                new InvalidInput("version", Phrase.of("group.stale", version, before.version())));
                    }
                    return before;
                })
                .compose(before -> replace(work, before, change.apply(before.settings())));
    }

    private Future<Group> replace(Work work, Group before, GroupSettings settings) {
        if (before.settings().equals(settings)) {
            return Future.succeededFuture(before);
        }
        return GroupStore.keysOf(work.tx(), before.id())
                .compose(keys -> {
                    checkStrength(keys.token(), settings, "allowWeakToken");
                    return GroupStore.update(work.tx(), before.id(), settings);
                })
                .compose(after -> saved(work, "update", before, after));
    }

    /** The token in use stays valid for the grace period, so that executors can be moved over one by one. */
    Future<Issued> rotateToken(Work work, String name, Rotation order) {
        String token = Objects.requireNonNullElseGet(order.token(), Secrets::newToken);
        return locked(work, name)
                .compose(group -> GroupStore.keysOf(work.tx(), group.id()).compose(keys -> {
                    checkStrength(token, group.settings(), "token");
                    // A repeated request must not push the token that executors still use out of its grace period.
                    return keys.token().equals(token)
                            ? Future.succeededFuture(group)
                            : replaceToken(work.tx(), keys, token, order);
                }))
                .compose(group -> record(
                                work,
                                entry(work, "rotate_token", group)
                                        .with(null, Map.of("grace", Durations.format(order.grace()))))
                        .map(new Issued(group, token)));
    }

    /** Only one token besides the new one can stay valid: it is the one that the live executors use. */
    private Future<Group> replaceToken(Tx tx, GroupKeys keys, String token, Rotation order) {
        if (order.grace().isZero()) {
            return GroupStore.setTokens(tx, keys.id(), token, null, null);
        }
        Instant until = backend.now().plus(order.grace());
        String previous = keys.previousToken();
        if (previous == null || previous.equals(token) || !keys.accepts(previous, backend.now())) {
            return GroupStore.setTokens(tx, keys.id(), token, keys.token(), until);
        }
        return FleetStore.using(tx, keys.id(), previous)
                .compose(behind -> FleetStore.using(tx, keys.id(), keys.token()).compose(moved -> {
                    if (!behind.isEmpty() && !moved.isEmpty() && !order.force()) {
                        throw Refusal.conflict(new InvalidInput(
                                "force", Phrase.of("group.bothTokensInUse", behind.size(), behind.get(0))));
                    }
                    return GroupStore.setTokens(
                            tx,
                            keys.id(),
                            token,
                            !behind.isEmpty() && moved.isEmpty() ? previous : keys.token(),
                            until);
                }));
    }

    Future<Void> endPreviousToken(Work work, String name) {
        return locked(work, name)
                .compose(group -> GroupStore.dropPreviousToken(work.tx(), group.id())
                        .compose(dropped -> record(work, entry(work, "end_previous_token", group))));
    }

    public Future<Void> delete(Work work, String name) {
        return locked(work, name)
                .compose(group -> GroupStore.delete(work.tx(), group.id())
                        .compose(deleted -> deleted
                                ? record(
                                        work,
                                        entry(work, "delete", group)
                                                .with(group.settings().toMap(), null))
                                : Future.failedFuture(Refusal.conflict(Phrase.of("group.hasJobs", name)))));
    }

    private Future<Group> saved(Work work, String action, @Nullable Group before, Group after) {
        return guards.ask(guard -> guard.groupSaved(work, after))
                .compose(allowed -> record(
                        work,
                        entry(work, action, after)
                                .with(
                                        before == null
                                                ? null
                                                : before.settings().toMap(),
                                        after.settings().toMap())))
                .map(after);
    }

    /** The notice comes too late for a request that follows the reply at once. */
    private Future<Void> record(Work work, AuditEntry entry) {
        work.tx().afterCommit(tokens::forget);
        return work.audit(entry);
    }

    private static Future<Group> locked(Work work, String name) {
        work.who().require(Permission.ADMINISTRATOR);
        return GroupStore.named(work.tx(), List.of(name), GroupStore.Hold.AGAINST_ALL)
                .map(found -> found.values().stream().findFirst().orElseThrow(() -> missing(name)));
    }

    private static void checkStrength(String token, GroupSettings settings, String field) {
        if (GroupKeys.isWeak(token) && !settings.allowWeakToken()) {
            throw new InvalidInput(field, Phrase.of("group.weakToken"));
        }
    }

    static AuditEntry entry(Work work, String action, Group group) {
        return new AuditEntry(work.who().name(), action, "group/" + group.name(), group.name(), group.id(), null, null);
    }

    static Phrase named(String name) {
        return Phrase.of("group.named", Words.quote(name));
    }

    static Refusal missing(String name) {
        return Refusal.notFound(named(name));
    }
}

package io.carillon.group;

import io.carillon.core.Backend;
import io.carillon.core.Guards;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.group.Group;
import io.carillon.core.group.GroupKeys;
import io.carillon.core.group.GroupSettings;
import io.carillon.core.group.GroupStore;
import io.carillon.core.group.GroupView;
import io.carillon.input.Durations;
import io.carillon.input.InvalidInput;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Secrets;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
                        new InvalidInput("name", "there already is a group " + Words.quote(input.name())))))
                .compose(group -> saved(work, "create", null, group))
                .map(group -> new Issued(group, token));
    }

    /** Changes nothing, and leaves no audit line, if the settings are those that are stored. */
    public Future<Group> update(Work work, String name, GroupSettings settings) {
        return locked(work, name)
                .compose(before -> before.settings().equals(settings)
                        ? Future.succeededFuture(before)
                        : GroupStore.keysOf(work.tx(), before.id())
                                .compose(keys -> {
                                    checkStrength(keys.token(), settings, "allowWeakToken");
                                    return GroupStore.update(work.tx(), before.id(), settings);
                                })
                                .compose(after -> saved(work, "update", before, after)));
    }

    /** The token so far stays valid for the grace period, so that executors can be moved over one by one. */
    public Future<Issued> rotateToken(Work work, String name, @Nullable String chosen, Duration grace) {
        String token = Objects.requireNonNullElseGet(chosen, Secrets::newToken);
        return locked(work, name)
                .compose(group -> GroupStore.keysOf(work.tx(), group.id()).compose(keys -> {
                    checkStrength(token, group.settings(), "token");
                    // A repeated request must not push the token that executors still use out of its grace period.
                    return keys.token().equals(token)
                            ? Future.succeededFuture(group)
                            : GroupStore.rotate(work.tx(), group.id(), token, grace);
                }))
                .compose(group -> record(
                                work,
                                entry(work, "rotate_token", group).with(null, Map.of("grace", Durations.format(grace))))
                        .map(new Issued(group, token)));
    }

    public Future<Void> endPreviousToken(Work work, String name) {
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
                                : Future.failedFuture(Refusal.conflict(
                                        "The group " + name + " still has jobs or flows; delete or move them first"))));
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
            throw new InvalidInput(
                    field,
                    "an empty token or default_token lets anyone run code on the group's executors; choose another token, or set allowWeakToken");
        }
    }

    private static AuditEntry entry(Work work, String action, Group group) {
        return new AuditEntry(work.who().name(), action, "group/" + group.name(), group.name(), group.id(), null, null);
    }

    private static Refusal missing(String name) {
        return Refusal.notFound("group " + Words.quote(name));
    }
}

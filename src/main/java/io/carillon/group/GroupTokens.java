package io.carillon.group;

import io.carillon.core.group.GroupKeys;
import io.carillon.core.group.GroupStore;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Cached;
import io.carillon.platform.db.Database;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells executors by their tokens, from memory. */
public final class GroupTokens {
    private final Cached<Map<String, GroupKeys>> groups;
    private final InstantSource clock;

    public GroupTokens(Vertx vertx, Bus bus, Database database, InstantSource clock) {
        this.clock = clock;
        this.groups = new Cached<>(
                vertx,
                () -> database.session(GroupStore::keys)
                        .map(all -> all.stream().collect(Collectors.toMap(GroupKeys::name, keys -> keys))));
        bus.on(Topic.GROUPS.address(), ids -> forget());
    }

    /** Makes the next check read the groups again. */
    public void forget() {
        groups.forget();
    }

    /**
     * The named group, or with no name every group that has this token. Fails with a {@link Refusal} that says how to
     * mend it. A miss is looked up again, since another node may just have made the group.
     */
    public Future<List<Integer>> check(@Nullable String group, String token) {
        return groups.get().compose(known -> {
            List<Integer> ids = accepting(known, group, token);
            return ids.isEmpty()
                    ? groups.fresh().map(fresh -> require(fresh, group, token))
                    : Future.succeededFuture(ids);
        });
    }

    private List<Integer> require(Map<String, GroupKeys> known, @Nullable String group, String token) {
        List<Integer> ids = accepting(known, group, token);
        if (ids.isEmpty()) {
            throw new Refusal(Refusal.Kind.UNAUTHENTICATED, reason(known, group, token));
        }
        return ids;
    }

    private List<Integer> accepting(Map<String, GroupKeys> known, @Nullable String group, String token) {
        Instant now = clock.instant();
        Stream<GroupKeys> candidates = group == null ? known.values().stream() : Stream.ofNullable(known.get(group));
        return candidates
                .filter(keys -> keys.accepts(token, now))
                .map(GroupKeys::id)
                .toList();
    }

    private static Phrase reason(Map<String, GroupKeys> known, @Nullable String group, String token) {
        GroupKeys keys = group == null ? null : known.get(group);
        if (group != null && keys == null) {
            return Phrase.of("group.unknown", Words.quote(group));
        }
        if (GroupKeys.isWeak(token) && (keys == null || !keys.allowWeakToken())) {
            return Phrase.of("group.weakTokenRefused", Wire.WRONG_TOKEN);
        }
        return Phrase.of("group.wrongToken", Wire.WRONG_TOKEN);
    }
}

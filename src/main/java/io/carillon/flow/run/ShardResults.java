package io.carillon.flow.run;

import io.carillon.core.fire.Attempt;
import io.carillon.core.fire.Shard;
import io.carillon.core.run.RunState;
import io.carillon.protocol.Messages;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the shards of a step have achieved over its fires.
 *
 * @param messages each shard's result message; null for a shard that has not succeeded
 */
record ShardResults(List<@Nullable String> messages) {
    public static ShardResults none(int total) {
        return new ShardResults(Collections.nCopies(total, null));
    }

    /** Adds a fire's last attempts. Unless {@code whole}, text that {@link #message} would cut off is not kept. */
    ShardResults plus(List<Attempt> attempts, boolean whole) {
        List<@Nullable String> merged = new ArrayList<>(messages);
        int length = 0;
        for (Attempt attempt : attempts) {
            String kept = length > Messages.MAX_LENGTH && !whole ? "" : attempt.message();
            merged.set(attempt.shardIndex(), attempt.state() == RunState.SUCCEEDED ? kept : null);
            length += attempt.state() == RunState.SUCCEEDED ? kept.length() : 0;
        }
        return new ShardResults(merged);
    }

    /** What earlier fires achieved counts only if the step had as many shards then. */
    static ShardResults of(FlowStepStore.Result earlier, int total) {
        ShardResults shards = earlier.shards();
        return shards != null && shards.messages.size() == total ? shards : none(total);
    }

    public List<Shard> toRunAgain() {
        return Shard.all(messages.size()).stream()
                .filter(shard -> messages.get(shard.index()) == null)
                .toList();
    }

    /** The messages, one a line. */
    public String message() {
        return Messages.cut(messages.stream()
                .filter(text -> text != null && !text.isEmpty())
                .collect(Collectors.joining("\n")));
    }
}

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
public record ShardResults(List<@Nullable String> messages) {
    public static ShardResults none(int total) {
        return new ShardResults(Collections.nCopies(total, null));
    }

    /** Adds a fire's last attempts. Text that {@link #message} would cut off anyway is not kept. */
    public ShardResults plus(List<Attempt> attempts) {
        List<@Nullable String> merged = new ArrayList<>(messages);
        int length = 0;
        for (Attempt attempt : attempts) {
            if (attempt.state() == RunState.SUCCEEDED) {
                merged.set(attempt.shardIndex(), length > Messages.MAX_LENGTH ? "" : attempt.message());
                length += attempt.message().length();
            }
        }
        return new ShardResults(merged);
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

package io.carillon.xxljob.management;

import io.carillon.core.Work;
import io.carillon.core.group.GroupKeys;
import io.carillon.group.GroupInput;
import io.carillon.xxljob.ImportedGroupStore;
import io.vertx.core.Future;

/** XXL-JOB's clients make a group without a token, and expect the installation's one token to work for it. */
public final class SharedToken {
    private SharedToken() {}

    /** Gives a group without a token the one that all imported groups share, if they do and it is not weak. */
    public static Future<GroupInput> fillIn(Work work, GroupInput input) {
        return ImportedGroupStore.tokens(work.tx())
                .map(tokens -> input.token() == null && tokens.size() == 1 && !GroupKeys.isWeak(tokens.get(0))
                        ? new GroupInput(input.name(), tokens.get(0), input.settings())
                        : input);
    }
}

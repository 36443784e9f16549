package io.carillon.xxljob.management;

import io.carillon.core.Work;
import io.carillon.group.GroupInput;
import io.carillon.xxljob.ImportedGroupStore;
import io.vertx.core.Future;

/** XXL-JOB's clients make a group without a token, and expect the installation's one token to work for it. */
final class SharedToken {
    private SharedToken() {}

    /** Gives a group without a token the one that all imported groups share, a weak one if they all allow that. */
    static Future<GroupInput> fillIn(Work work, GroupInput input) {
        return ImportedGroupStore.sharedToken(work.tx())
                .map(shared -> shared.filter(
                                token -> input.token() == null || input.token().equals(token))
                        .map(token -> new GroupInput(
                                input.name(), token, input.settings().allowing(token), input.setsWindows()))
                        .orElse(input));
    }
}

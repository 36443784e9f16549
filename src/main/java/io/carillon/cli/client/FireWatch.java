package io.carillon.cli.client;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Follows a fire to its outcome, printing the log of each shard and attempt in turn. */
final class FireWatch {
    private static final Set<String> UNSTARTED = Set.of("scheduled", "waiting");
    private static final Set<String> STARTED = Set.of("running", "stopping");

    private final Api api;
    private final Output out;
    private final Wait wait;
    private final Set<String> followed = new HashSet<>();
    private String lastReason = "";

    FireWatch(Api api, Output out, Wait wait) {
        this.api = api;
        this.out = out;
        this.wait = wait;
    }

    Exit follow(String fireId) {
        return conclude(out, "Fire", wait.until(() -> look(api.get("fires/" + fireId))));
    }

    /** Tells how a fire or flow run ended, such as {@code Fire 12 failed: no such account}. */
    static Exit conclude(Output out, String what, Item ended) {
        String message = ended.text("message").isEmpty() ? "" : ": " + ended.text("message");
        out.show(ended, () -> out.remark(what + " " + ended.text("id") + " " + ended.text("state") + message));
        return ended.text("state").equals("succeeded") ? Exit.OK : Exit.FAILED;
    }

    private Optional<Item> look(Item fire) {
        String state = fire.text("state");
        if (!out.isJson()) {
            fire.items("runs").forEach(this::printLog);
            if (state.equals("waiting") && !fire.text("message").equals(lastReason)) {
                lastReason = fire.text("message");
                out.remark(lastReason);
            }
        }
        return UNSTARTED.contains(state) || STARTED.contains(state) ? Optional.empty() : Optional.of(fire);
    }

    private void printLog(Item run) {
        if (UNSTARTED.contains(run.text("state")) || run.text("executor").isEmpty() || !followed.add(run.text("id"))) {
            return;
        }
        if (!run.text("shardTotal").equals("1") || !run.text("attempt").equals("1")) {
            out.remark("Run " + run.text("id") + ": shard " + run.text("shardIndex") + " of " + run.text("shardTotal")
                    + ", attempt " + run.text("attempt"));
        }
        new LogPrinter(api, out, run.text("id"), false).follow(wait);
    }
}

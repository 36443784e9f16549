package io.carillon.cli.client;

import io.carillon.input.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "flow-runs", description = "List, show, resume and cancel the runs of flows, and act on their steps.")
public final class FlowRunsCommand {
    private static final Set<String> ENDED = Set.of("succeeded", "failed", "cancelled", "skipped");

    enum StepAction {
        APPROVE,
        REJECT,
        SKIP,
        RERUN,
        RELEASE
    }

    /** Which flow run to act on, and why. */
    static final class Order {
        @Parameters(index = "0", paramLabel = "ID", description = "The flow run's.")
        long id;

        @Option(
                names = "--reason",
                paramLabel = "TEXT",
                description = "Kept on record. Required to skip or release a step.")
        @Nullable
        String reason;

        Item send(Api api, String verb, @Nullable String step) {
            return api.post("flow-runs/" + id + "/" + verb, Api.fields("step", step, "reason", reason));
        }
    }

    @Command(description = "List flow runs, newest first.")
    int list(
            @Option(names = "--flow", paramLabel = "FLOW", description = Named.HELP) @Nullable String flow,
            @Option(names = "--group", paramLabel = "NAME", description = "Only this group's.") @Nullable String group,
            @Option(names = "--state", paramLabel = "STATE", description = "Such as running or failed.") @Nullable
                    String state,
            @Option(names = "--limit", paramLabel = "N", defaultValue = "20", description = "Default: 20.") int limit,
            @Mixin Client client) {
        return client.run((api, out) -> {
            String flowId = flow == null ? null : Named.FLOW.id(api, flow);
            return out.list(
                    api.list("flow-runs", Api.fields("flow", flowId, "group", group, "state", state), limit),
                    "ID,FLOW,STATE,BUSINESS DATE,TOOK,MESSAGE",
                    run -> List.of(
                            run.text("id"),
                            run.named("flow"),
                            run.text("state"),
                            run.text("businessDate"),
                            run.took(),
                            run.text("message")));
        });
    }

    @Command(description = "Show a flow run and its steps.")
    int show(@Parameters(paramLabel = "ID", description = "The flow run's.") long id, @Mixin Client client) {
        return client.run((api, out) -> print(out, api.get("flow-runs/" + id)));
    }

    @Command(description = "Go on with a failed or paused flow run. Steps that succeeded do not run again.")
    int resume(@Mixin Order order, @Mixin Wait wait, @Mixin Client client) {
        return client.run((api, out) -> {
            boolean waits = wait.start();
            Item run = order.send(api, "resume", null);
            return waits ? follow(api, out, wait, run.text("id")) : print(out, run);
        });
    }

    @Command(description = "Start no further steps.")
    int pause(@Mixin Order order, @Mixin Client client) {
        return client.run((api, out) -> print(out, order.send(api, "pause", null)));
    }

    @Command(description = "End a flow run and stop its running steps, or give up a failed one.")
    int cancel(@Mixin Order order, @Mixin Client client) {
        return client.run((api, out) -> print(out, order.send(api, "cancel", null)));
    }

    @Command(description = "Approve, reject, skip, rerun or release one step.")
    int step(
            @Mixin Order order,
            @Parameters(
                            index = "1",
                            paramLabel = "ACTION",
                            description = "approve, reject, skip, rerun, or release from a wait.")
                    StepAction action,
            @Parameters(index = "2", paramLabel = "STEP", description = "Its name.") String step,
            @Mixin Client client) {
        return client.run((api, out) -> print(out, order.send(api, Words.of(action), step)));
    }

    /** Tells each change of a step's state that it sees, until the flow run ends. */
    static Exit follow(Api api, Output out, Wait wait, String id) {
        Map<String, String> told = new HashMap<>();
        Item ended = wait.until(() -> {
            Item run = api.get("flow-runs/" + id);
            String keptBack = run.text("state").equals("waiting") ? run.text("message") : "";
            if (!out.isJson() && !keptBack.isEmpty() && !keptBack.equals(told.put("", keptBack))) {
                out.write(Text.line(keptBack) + "\n");
            }
            for (Item step : run.items("steps")) {
                String state = step.text("waitingFor").isEmpty()
                                || !step.list("fireIds").isEmpty()
                        ? step.text("state")
                        : step.text("waitingFor");
                if (!out.isJson() && !state.equals("waiting") && !state.equals(told.put(step.text("name"), state))) {
                    out.write(Text.line(step.text("name") + ": " + state) + "\n");
                }
            }
            return ENDED.contains(run.text("state")) ? Optional.of(run) : Optional.empty();
        });
        return FireWatch.conclude(out, "Flow run", ended);
    }

    private static Exit print(Output out, Item run) {
        return out.show(run, () -> {
            out.details(run, "steps");
            out.line("");
            out.table(
                    "STEP,STATE,FIRES,TOOK,MESSAGE",
                    run.items("steps"),
                    step -> List.of(
                            step.text("name"),
                            step.text("state"),
                            Text.joined(step.list("fireIds")),
                            step.took(),
                            step.text("waitingFor") + step.text("message")));
        });
    }
}

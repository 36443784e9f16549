package io.carillon.cli.client;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "flows", description = "List, show, trigger, backfill, pause and resume flows.")
public final class FlowsCommand {
    @Command(description = "List flows.")
    int list(
            @Option(names = "--group", paramLabel = "NAME", description = "Only this group's.") @Nullable String group,
            @Option(names = "--limit", paramLabel = "N", description = "Default: all.") @Nullable Integer limit,
            @Mixin Client client) {
        return client.run((api, out) -> Named.FLOW.list(api, out, Api.fields("group", group), limit));
    }

    @Command(description = "Show a flow's settings and steps.")
    int show(@Parameters(paramLabel = "FLOW", description = Named.HELP) String reference, @Mixin Client client) {
        return client.run((api, out) -> {
            Item flow = api.get(Named.FLOW.path(api, reference));
            return out.show(flow, () -> {
                out.details(flow, "steps");
                out.line("");
                out.table(
                        "STEP,DOES,AFTER",
                        flow.items("steps"),
                        step -> List.of(step.text("name"), work(step), Text.joined(step.list("after"))));
            });
        });
    }

    @Command(description = "Start a run of a flow.")
    int trigger(
            @Parameters(paramLabel = "FLOW", description = Named.HELP) String reference,
            @Option(names = "--param", paramLabel = "TEXT", description = "In place of the flow's parameter.") @Nullable
                    String param,
            @Option(names = "--business-date", paramLabel = "DATE", description = "Such as 2027-01-31.") @Nullable
                    String date,
            @Option(
                            names = "--idempotency-key",
                            paramLabel = "KEY",
                            description = "A repeat with this key starts nothing new.")
                    @Nullable
                    String key,
            @Option(names = "--repeat", description = "Let an ordered flow run a date again, or out of order.")
                    boolean repeat,
            @Mixin Wait wait,
            @Mixin Client client) {
        Map<String, Object> order =
                Api.fields("param", param, "businessDate", date, "idempotencyKey", key, "repeat", repeat ? true : null);
        return client.run((api, out) -> Named.FLOW.trigger(api, out, reference, order, wait));
    }

    @Command(description = "Run a flow for past dates, oldest first.")
    int backfill(
            @Parameters(paramLabel = "FLOW", description = Named.HELP) String reference,
            @Mixin BackfillOptions range,
            @Option(names = "--repeat", description = "Let an ordered flow run dates that have run.") boolean repeat,
            @Mixin Client client) {
        return client.run((api, out) -> range.send(api, out, Named.FLOW.path(api, reference), repeat));
    }

    @Command(description = "Stop starting a flow by its schedule.")
    int pause(
            @Parameters(paramLabel = "FLOW", description = Named.HELP) String reference,
            @Mixin PauseOptions pause,
            @Mixin Client client) {
        return client.run((api, out) -> Named.FLOW.pause(api, out, reference, pause));
    }

    @Command(description = "Start a flow by its schedule again. For a failed run, see flow-runs resume.")
    int resume(@Parameters(paramLabel = "FLOW", description = Named.HELP) String reference, @Mixin Client client) {
        return client.run((api, out) -> Named.FLOW.resume(api, out, reference));
    }

    private static String work(Item step) {
        Item wait = step.object("waitFor");
        for (String kind : List.of("event", "flow", "time")) {
            if (!wait.text(kind).isEmpty()) {
                return "waits for " + kind + " " + wait.text(kind);
            }
        }
        if (!step.text("shardsFrom").isEmpty()) {
            return step.text("job") + " for each item of " + step.text("shardsFrom");
        }
        return step.text("flow").isEmpty() ? step.text("job") : "flow " + step.text("flow");
    }
}

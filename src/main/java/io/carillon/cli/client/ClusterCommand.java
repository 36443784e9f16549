package io.carillon.cli.client;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "cluster", description = "Show the nodes and what needs attention, and hold or release all firing.")
public final class ClusterCommand {
    @Command(description = "Show the nodes.")
    int show(@Mixin Client client) {
        return client.run((api, out) -> {
            Item cluster = api.get("cluster");
            return out.show(cluster, () -> {
                out.details(cluster, "nodes");
                out.line("");
                out.table(
                        "NODE,URL,ALIVE,SLICES,STARTED",
                        cluster.items("nodes"),
                        node -> List.of(
                                node.text("name"),
                                node.text("url"),
                                node.text("alive"),
                                String.valueOf(node.list("slices").size()),
                                node.time("startedAt")));
            });
        });
    }

    @Command(description = "List what needs attention. Exits with 1 unless all is well.")
    int attention(
            @Option(names = "--group", paramLabel = "NAME", description = "Only this group's.") @Nullable String group,
            @Mixin Client client) {
        return client.run((api, out) -> {
            Item attention = api.get("overview/attention" + Api.query(Api.fields("group", group)));
            List<String> lines = new ArrayList<>(stops(api, group));
            lines.addAll(attentionLines(attention));
            if (lines.isEmpty()) {
                api.get("alerts" + Api.query(Api.fields("group", group, "state", "open")))
                        .items("items")
                        .forEach(alert -> lines.add("alert: " + alert.text("kind") + ", " + alert.text("reason")));
            }
            out.show(
                    attention.with("problems", lines),
                    () -> (lines.isEmpty() ? List.of("All is well") : lines).forEach(out::line));
            return lines.isEmpty() ? Exit.OK : Exit.FAILED;
        });
    }

    @Command(description = "Hold all firing, as for maintenance.")
    int hold(@Mixin Client client) {
        return client.run((api, out) -> out.show(api.post("cluster/hold", Map.of()), () -> out.line("Firing is held")));
    }

    @Command(description = "End a hold. What was missed follows each job's misfire policy.")
    int release(@Mixin Client client) {
        return client.run(
                (api, out) -> out.show(api.post("cluster/release", Map.of()), () -> out.line("Firing is released")));
    }

    @Command(name = "confirm-clock", description = "Believe a forward jump of the database's clock.")
    int confirmClock(@Mixin Client client) {
        return client.run((api, out) -> out.show(
                api.post("cluster/confirm-clock", Map.of()), () -> out.line("The database's clock is believed")));
    }

    /** What keeps work from starting, whether or not any is due yet. */
    private static List<String> stops(Api api, @Nullable String group) {
        List<String> lines = new ArrayList<>();
        if (Boolean.parseBoolean(api.get("cluster").text("held"))) {
            lines.add("held: all firing, until cluster release");
        }
        api.list("groups", Map.of(), Integer.MAX_VALUE).items("items").stream()
                .filter(each ->
                        !each.text("maintenanceUntil").isEmpty() && (group == null || group.equals(each.text("name"))))
                .forEach(each ->
                        lines.add("maintenance: " + each.text("name") + ", until " + each.time("maintenanceUntil")));
        return lines;
    }

    private static List<String> attentionLines(Item attention) {
        List<String> lines = new ArrayList<>();
        for (String kind : List.of("flagged", "holding", "failing", "backfills", "approvals", "late", "waiting")) {
            List<Item> items = attention.object(kind).items("items");
            items.forEach(item ->
                    lines.add(kind + ": " + item.named("jobName") + place(item) + ", since " + item.time("since")));
            String count = attention.object(kind).text("count");
            if (!items.isEmpty() && !count.equals(String.valueOf(items.size()))) {
                lines.add(kind + ": " + count + " in all");
            }
        }
        attention.list("groupsWithoutExecutor").forEach(name -> lines.add("no executor: " + name));
        attention
                .items("calendarsRunningOut")
                .forEach(calendar -> lines.add("calendar runs out: " + calendar.text("name") + " on "
                        + calendar.text("knownThrough") + ", followed in " + calendar.text("group")));
        return lines;
    }

    private static String place(Item item) {
        if (!item.text("flowRunId").isEmpty()) {
            return ", flow run " + item.text("flowRunId") + " for " + item.text("businessDate");
        }
        return item.text("runId").isEmpty() ? "" : ", run " + item.text("runId");
    }
}

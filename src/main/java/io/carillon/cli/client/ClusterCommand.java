package io.carillon.cli.client;

import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "cluster", description = "Show the nodes, and hold or release all firing.")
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
}

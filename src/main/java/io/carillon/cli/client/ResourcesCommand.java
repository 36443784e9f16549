package io.carillon.cli.client;

import io.carillon.client.ApiRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "resources", description = "List resources, show who holds and who waits, and set their limits.")
public final class ResourcesCommand {
    @Command(description = "List resources.")
    int list(@Mixin Client client) {
        return client.run((api, out) -> out.list(
                api.list("resources", Map.of(), Integer.MAX_VALUE),
                "NAME,LIMIT,HELD,WAITING,DESCRIPTION",
                resource -> Stream.of("name", "limit", "held", "waiting", "description")
                        .map(resource::text)
                        .toList()));
    }

    @Command(description = "Show a resource, the runs that hold it, and those that wait in the order of their turns.")
    int show(@Parameters(paramLabel = "NAME", description = "The resource's.") String name, @Mixin Client client) {
        return client.run((api, out) -> {
            Item resource = api.get(path(name));
            return out.show(resource, () -> {
                out.details(resource, "holders", "waiters", "usedBy");
                runs(out, "HOLDING RUN", resource.items("holders"));
                runs(out, "WAITING RUN", resource.items("waiters"));
            });
        });
    }

    @Command(description = "Create a resource, or change its limit. Runs that hold it finish.")
    int set(
            @Parameters(paramLabel = "NAME", description = "Letters, digits and . _ -") String name,
            @Parameters(paramLabel = "LIMIT", description = "How many runs may hold it at once.") int limit,
            @Option(names = "--description", paramLabel = "TEXT", description = "Default: the one that it has.")
                    @Nullable
                    String description,
            @Mixin Client client) {
        return client.run((api, out) -> {
            Optional<Item> stored = api.list("resources", Map.of(), Integer.MAX_VALUE).items("items").stream()
                    .filter(resource -> resource.text("name").equals(name))
                    .findFirst();
            Item saved = api.send(ApiRequest.change(
                    "PUT",
                    path(name),
                    Api.fields(
                            "limit",
                            limit,
                            "description",
                            description == null
                                    ? stored.map(resource -> resource.text("description"))
                                            .orElse("")
                                    : description,
                            "version",
                            stored.map(resource -> Integer.parseInt(resource.text("version")))
                                    .orElse(0))));
            return out.show(saved, () -> out.line("The limit of " + saved.text("name") + " is " + limit + "."));
        });
    }

    @Command(description = "Delete a resource that no job names.")
    int delete(@Parameters(paramLabel = "NAME", description = "The resource's.") String name, @Mixin Client client) {
        return client.run((api, out) ->
                out.show(api.send(ApiRequest.change("DELETE", path(name), null)), () -> out.line("Deleted.")));
    }

    private static void runs(Output out, String title, List<Item> runs) {
        if (!runs.isEmpty()) {
            out.line("");
            out.table(
                    title + ",JOB,PRIORITY,DUE",
                    runs,
                    run -> List.of(
                            run.text("runId"),
                            run.text("group").isEmpty()
                                    ? "(another group's)"
                                    : run.text("group") + "/" + run.text("jobName"),
                            run.text("priority"),
                            run.time("dueAt")));
        }
    }

    private static String path(String name) {
        return "resources/" + Api.segment(name);
    }
}

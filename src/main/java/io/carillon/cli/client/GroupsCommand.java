package io.carillon.cli.client;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "groups", description = "List, show and create groups, and give them new tokens.")
public final class GroupsCommand {
    @Command(description = "List groups.")
    int list(@Mixin Client client) {
        return client.run((api, out) -> out.list(
                api.list("groups", Map.of(), Integer.MAX_VALUE),
                "NAME,JOBS,EXECUTORS,TITLE",
                group -> List.of(
                        group.text("name"),
                        group.text("jobs"),
                        String.valueOf(group.list("executors").size()),
                        group.text("title"))));
    }

    @Command(description = "Show a group and its live executors.")
    int show(@Parameters(paramLabel = "NAME", description = "The group's.") String name, @Mixin Client client) {
        return client.run((api, out) -> {
            Item group = api.get("groups/" + Api.segment(name));
            return out.show(group, () -> {
                out.details(group, "executors");
                out.line("");
                out.table(
                        "EXECUTOR,KIND,STATUS,HANDLERS",
                        group.items("executors"),
                        each -> List.of(
                                each.text("address"),
                                each.text("kind"),
                                each.text("status"),
                                Text.joined(each.list("handlers"))));
            });
        });
    }

    @Command(description = "Create a group, and print the token for its executors.")
    int create(
            @Parameters(paramLabel = "NAME", description = "ASCII letters, digits and . _ -") String name,
            @Option(names = "--title", paramLabel = "TEXT", description = "What people call it.") @Nullable
                    String title,
            @Mixin Client client) {
        return client.run((api, out) -> printToken(out, api.post("groups", Api.fields("name", name, "title", title))));
    }

    @Command(description = "Give a group a new token, and print it.")
    int token(
            @Parameters(paramLabel = "NAME", description = "The group's.") String name,
            @Option(
                            names = "--grace",
                            paramLabel = "DURATION",
                            description = "How long the old one stays valid. Default: 24h.")
                    @Nullable
                    String grace,
            @Mixin Client client) {
        return client.run((api, out) ->
                printToken(out, api.post("groups/" + Api.segment(name) + "/token", Api.fields("grace", grace))));
    }

    /** The token alone goes to standard output, so that a shell can capture it. */
    private static Exit printToken(Output out, Item group) {
        return out.show(group, () -> {
            out.remark("The executors of " + group.text("name")
                    + " need this as CARILLON_GROUP_TOKEN. It is not shown again.");
            if (!group.text("previousTokenUntil").isEmpty()) {
                out.remark("The token before it is valid until " + group.time("previousTokenUntil") + ".");
            }
            out.line(group.text("token"));
        });
    }
}

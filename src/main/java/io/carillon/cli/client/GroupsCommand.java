package io.carillon.cli.client;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "groups",
        description = "List, show and create groups, give them new tokens, and take executors out of service.")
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
                out.details(group, "executors", "outOfService");
                out.line("");
                out.table(
                        "EXECUTOR,KIND,VERSION,STATUS,LOAD,LABELS,HANDLERS",
                        group.items("executors"),
                        each -> List.of(
                                each.text("address"),
                                each.text("kind"),
                                each.text("version"),
                                each.text("status"),
                                each.text("load"),
                                each.text("labels").replaceAll("^\\{|}$", ""),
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
            @Option(names = "--force", description = "Cut off the executors that still use the token before the last.")
                    boolean force,
            @Mixin Client client) {
        return client.run((api, out) -> printToken(
                out, api.post("groups/" + Api.segment(name) + "/token", Api.fields("grace", grace, "force", force))));
    }

    @Command(
            name = "out-of-service",
            description = "Give an executor no new runs, even after its restart. Those that it has finish.")
    int takeOut(
            @Parameters(paramLabel = "NAME", description = "The group's.") String name,
            @Parameters(paramLabel = "ADDRESS", description = "The executor's.") String address,
            @Option(names = "--reason", paramLabel = "TEXT", description = "For other operators.") @Nullable
                    String reason,
            @Mixin Client client) {
        return client.run((api, out) -> out.show(
                api.post(
                        "groups/" + Api.segment(name) + "/out-of-service",
                        Api.fields("address", address, "reason", reason)),
                () -> out.line(address + " is out of service.")));
    }

    @Command(name = "in-service", description = "Put an executor back in service.")
    int putBack(
            @Parameters(paramLabel = "NAME", description = "The group's.") String name,
            @Parameters(paramLabel = "ADDRESS", description = "The executor's.") String address,
            @Mixin Client client) {
        return client.run((api, out) -> out.show(
                api.post("groups/" + Api.segment(name) + "/in-service", Api.fields("address", address)),
                () -> out.line(address + " is in service.")));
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

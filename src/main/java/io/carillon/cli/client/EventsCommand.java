package io.carillon.cli.client;

import io.carillon.client.ApiRequest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "events", description = "Post, list and withdraw the events that steps of flows wait for.")
public final class EventsCommand {
    @Command(description = "Post an event. Posting it again does no harm.")
    int post(
            @Parameters(index = "0", paramLabel = "GROUP", description = "The group of the flows that wait.")
                    String group,
            @Parameters(index = "1", paramLabel = "NAME", description = "The event's.") String name,
            @Option(
                            names = "--business-date",
                            paramLabel = "DATE",
                            required = true,
                            description = "Such as 2027-01-31.")
                    String date,
            @Option(names = "--message", paramLabel = "TEXT", description = "For the steps that follow.") @Nullable
                    String message,
            @Mixin Client client) {
        return client.run((api, out) -> {
            Item posted = api.post(path(group), Api.fields("name", name, "businessDate", date, "message", message));
            return out.show(
                    posted,
                    () -> out.line("Event " + posted.object("event").text("id")
                            + (posted.is("duplicate")
                                    ? " was posted before, and keeps its first message"
                                    : " posted")));
        });
    }

    @Command(description = "List a group's events, newest first.")
    int list(
            @Parameters(paramLabel = "GROUP", description = "Its name.") String group,
            @Option(names = "--business-date", paramLabel = "DATE", description = "Only this date's.") @Nullable
                    String date,
            @Option(names = "--limit", paramLabel = "N", defaultValue = "20", description = "Default: 20.") int limit,
            @Mixin Client client) {
        return client.run((api, out) -> out.list(
                api.list(path(group), Api.fields("businessDate", date), limit),
                "ID,NAME,BUSINESS DATE,POSTED,BY,MESSAGE",
                event -> List.of(
                        event.text("id"),
                        event.text("name"),
                        event.text("businessDate"),
                        event.time("postedAt"),
                        event.text("postedBy"),
                        event.text("message"))));
    }

    @Command(description = "Withdraw an event. Steps that have had it keep it.")
    int withdraw(
            @Parameters(index = "0", paramLabel = "GROUP", description = "Its name.") String group,
            @Parameters(index = "1", paramLabel = "ID", description = "The event's.") long id,
            @Mixin Client client) {
        return client.run((api, out) -> out.show(
                api.send(ApiRequest.change("DELETE", path(group) + "/" + id, Map.of())),
                () -> out.line("Event " + id + " withdrawn")));
    }

    private static String path(String group) {
        return "groups/" + Api.segment(group) + "/events";
    }
}

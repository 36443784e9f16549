package io.carillon.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Print groups, calendars, jobs and flows as a file for apply, without tokens.")
public final class ExportCommand implements Callable<Integer> {
    @Option(
            names = "--group",
            paramLabel = "NAME",
            description = "Only this group and the calendars that it uses. Repeatable.")
    List<String> groups = new ArrayList<>();

    @Mixin
    private final Client client = new Client();

    @Override
    public Integer call() {
        return client.run((api, out) -> {
            String path = "export" + Api.query(Api.fields("group", groups, "format", out.isJson() ? "json" : "yaml"));
            byte[] file = out.isJson()
                    ? (Item.JSON.toString(api.get(path).fields(), true) + "\n").getBytes(UTF_8)
                    : api.bytes(path);
            // A job file is UTF-8 whatever the terminal's encoding.
            System.out.writeBytes(file);
            return Exit.OK;
        });
    }
}

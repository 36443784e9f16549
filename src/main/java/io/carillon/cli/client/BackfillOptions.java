package io.carillon.cli.client;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The range of a backfill of a job or a flow. */
final class BackfillOptions {
    @Option(names = "--from", paramLabel = "DATE", required = true, description = "The first day, such as 2027-01-01.")
    String from = "";

    @Option(names = "--to", paramLabel = "DATE", required = true, description = "The last day.")
    String to = "";

    @Option(names = "--param", paramLabel = "TEXT", description = "In place of the parameter.")
    @Nullable
    String param;

    @Option(names = "--dry-run", description = "Only tell what would run.")
    boolean dryRun;

    @Option(names = "--idempotency-key", paramLabel = "KEY", description = "A repeat with this key starts nothing new.")
    @Nullable
    String key;

    Exit send(Api api, Output out, String path, boolean repeat) {
        Item made = api.post(
                path + "/backfill",
                Api.fields(
                        "from",
                        from,
                        "to",
                        to,
                        "param",
                        param,
                        "dryRun",
                        dryRun,
                        "repeat",
                        repeat,
                        "idempotencyKey",
                        key));
        return out.show(made, () -> {
            out.line((dryRun ? "Fires to make: " : made.is("duplicate") ? "Fires queued before: " : "Fires queued: ")
                    + made.text("count"));
            if (!made.text("leftOut").equals("0")) {
                out.line("Left out because their dates have run: " + made.text("leftOut")
                        + ". --repeat runs them again");
            }
        });
    }
}

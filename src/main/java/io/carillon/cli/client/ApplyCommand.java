package io.carillon.cli.client;

import io.carillon.jobfile.JobFileRoutes;
import io.carillon.platform.host.CannotStart;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "apply",
        description = "Make groups, calendars, jobs and flows match a YAML or JSON file.",
        footer = "%nAll of the file is applied or none. A job without 'enabled' keeps an operator's pause.")
public final class ApplyCommand implements Callable<Integer> {
    private static final String STANDARD_INPUT = "-";

    @Parameters(paramLabel = "FILE", description = "JSON if it ends in .json, otherwise YAML. - is standard input.")
    String file = STANDARD_INPUT;

    @Option(names = "--dry-run", description = "Check the file and show the changes, but make none.")
    boolean dryRun;

    @Option(names = "--prune", description = "Delete the jobs and flows of the file's groups that it does not have.")
    boolean prune;

    @Mixin
    private final Client client = new Client();

    @Override
    public Integer call() {
        return client.run((api, out) -> {
            Item applied = send(api, content());
            return out.show(applied, () -> Diff.print(out, applied));
        });
    }

    private byte[] content() {
        try (InputStream in = file.equals(STANDARD_INPUT) ? System.in : Files.newInputStream(Path.of(file))) {
            byte[] content = in.readNBytes(JobFileRoutes.MAX_BYTES + 1);
            if (content.length > JobFileRoutes.MAX_BYTES) {
                throw new Failure(Exit.BAD_INPUT, file + " is larger than " + (JobFileRoutes.MAX_BYTES >> 20) + " MB");
            }
            return content;
        } catch (IOException e) {
            throw new Failure(Exit.BAD_INPUT, "cannot read " + file + ": " + CannotStart.describe(e));
        }
    }

    private Item send(Api api, byte[] content) {
        try {
            return api.post(
                    "apply" + Api.query(Api.fields("dryRun", dryRun, "prune", prune)),
                    file.matches("(?i).*\\.json") ? Api.JSON : "application/yaml",
                    content);
        } catch (Failure failure) {
            throw failure.exit == Exit.BAD_INPUT
                    ? new Failure(failure.exit, inFile(String.valueOf(failure.getMessage())))
                    : failure;
        }
    }

    /** As {@code file:line: field: cause}, which editors and build logs turn into a link. */
    private String inFile(String detail) {
        String name = file.equals(STANDARD_INPUT) ? "(standard input)" : file;
        String placed = detail.replaceFirst("(?s)^(.*) \\(line (\\d+)\\)$", "line $2: $1");
        return name + (placed.matches("(?s)line \\d+: .*") ? ":" + placed.substring("line ".length()) : ": " + placed);
    }
}

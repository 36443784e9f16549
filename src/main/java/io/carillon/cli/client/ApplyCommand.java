package io.carillon.cli.client;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.jobfile.JobFileRoutes;
import io.carillon.platform.document.Document;
import io.carillon.platform.host.CannotStart;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "apply",
        description = "Make groups, calendars, resources, jobs and flows match a YAML or JSON file.",
        footer = "%nAll of the file is applied or none. A job without 'enabled' keeps an operator's pause.")
public final class ApplyCommand implements Callable<Integer> {
    private static final String STANDARD_INPUT = "-";

    @Parameters(paramLabel = "FILE", description = "JSON if it ends in .json, otherwise YAML. - is standard input.")
    String file = STANDARD_INPUT;

    @Option(names = "--dry-run", description = "Check the file and show the changes, but make none.")
    boolean dryRun;

    @Option(names = "--prune", description = "Delete the jobs and flows of the file's groups that it does not have.")
    boolean prune;

    @Option(names = "--check", description = "As --dry-run, but exit with 8 if anything would change.")
    boolean check;

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description = "Mark the file's entries, so that other sources neither change nor prune them.")
    @Nullable
    String source;

    @Option(names = "--take-over", description = "Take the file's entries from any other source.")
    boolean takeOver;

    @Option(names = "--var", paramLabel = "NAME=VALUE", description = "Fills each $${var:NAME}. Repeatable.")
    Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = "--var-file",
            paramLabel = "FILE",
            description = "Variables as a YAML or JSON object. Repeatable; later files and --var win.")
    List<String> variableFiles = new ArrayList<>();

    @Mixin
    private final Client client = new Client();

    @Override
    public Integer call() {
        return client.run((api, out) -> {
            Item applied = send(api, read(file));
            out.show(applied, () -> Diff.print(out, applied));
            return check && !applied.list("changes").isEmpty() ? Exit.DRIFT : Exit.OK;
        });
    }

    /** The node gets JSON, so it is here that a refused field is traced to its line. */
    private Item send(Api api, Document document) {
        Map<String, Object> query =
                Api.fields("dryRun", dryRun || check, "prune", prune, "source", source, "takeOver", takeOver);
        Map<String, Object> body = entries(file, document.root());
        Map<String, Object> values = entries(file, document.root().get("variables"));
        variableFiles.forEach(name -> values.putAll(variablesIn(name)));
        values.putAll(variables);
        body.put("variables", values);
        try {
            return api.post("apply" + Api.query(query), body);
        } catch (Failure failure) {
            throw failure.exit == Exit.BAD_INPUT
                    ? refusal(file, document.lineOf(failure.field), String.valueOf(failure.getMessage()))
                    : failure;
        }
    }

    /** Checked here, since the node would blame the job file. A refusal quotes nothing: such files hold passwords. */
    private static Map<String, Object> variablesIn(String name) {
        Document document = read(name);
        if (!(document.root().raw() instanceof Map)) {
            throw refusal(name, 0, "expected a YAML or JSON object, with lines such as NAME: VALUE");
        }
        Map<String, Object> values = entries(name, document.root());
        values.forEach((variable, value) -> {
            if (value == null || value instanceof Map || value instanceof List) {
                throw refusal(
                        name, document.lineOf(variable), variable + ": expected one value, or \"\" for empty text");
            }
        });
        return values;
    }

    private static Document read(String name) {
        try (InputStream in = name.equals(STANDARD_INPUT) ? System.in : Files.newInputStream(Path.of(name))) {
            byte[] content = in.readNBytes(JobFileRoutes.MAX_BYTES + 1);
            if (content.length > JobFileRoutes.MAX_BYTES) {
                throw new Failure(Exit.BAD_INPUT, name + " is larger than " + (JobFileRoutes.MAX_BYTES >> 20) + " MB");
            }
            Document document = Document.read(
                    content, name.matches("(?i).*\\.json") ? Document.Format.JSON : Document.Format.YAML, text -> text);
            if (!document.root().isPresent()) {
                throw refusal(name, 0, "the file is empty");
            }
            return document;
        } catch (InvalidInput e) {
            throw refusal(name, Document.lineOf(e), e.reason().toString());
        } catch (IOException e) {
            throw new Failure(Exit.BAD_INPUT, "cannot read " + name + ": " + CannotStart.describe(e));
        }
    }

    private static Map<String, Object> entries(String name, Value object) {
        Map<String, Object> entries = new LinkedHashMap<>();
        if (object.raw() instanceof Map<?, ?> given) {
            given.forEach((key, value) -> entries.put(key.toString(), value));
        } else if (object.isPresent()) {
            throw refusal(
                    name,
                    0,
                    object.expected(Phrase.of("input.anObject")).phrase().toString());
        }
        return entries;
    }

    /** As {@code file:line: field: cause}, which editors and build logs turn into a link. */
    private static Failure refusal(String name, int line, String cause) {
        return new Failure(
                Exit.BAD_INPUT,
                (name.equals(STANDARD_INPUT) ? "(standard input)" : name) + (line > 0 ? ":" + line : "") + ": "
                        + cause);
    }
}

package io.carillon.executor.impl.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.executor.RunContext;
import io.carillon.executor.impl.Settings;
import io.carillon.executor.impl.run.BuiltInFailure;
import io.carillon.executor.impl.run.HandlerWork;
import io.carillon.executor.impl.run.RunHandle;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.protocol.Messages;
import io.carillon.protocol.Script;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Script jobs and the {@code command} handler: what to start, with which arguments and environment. */
public final class ScriptCommands {
    private static final Pattern SECRET_NAME =
            Pattern.compile("CARILLON_.*(TOKEN|PASSWORD|SECRET|DATABASE|ENCRYPTION_KEY).*");

    /** A shorter token could be part of any value by chance. */
    private static final int DISTINCTIVE_LENGTH = 8;

    /** More than the longest message in any script, so that one that is too long is seen to be cut. */
    private static final int RESULT_BYTES = 4 * Messages.MAX_LIST;

    /** Linux allows 128 KB for a variable with its name. */
    private static final int VARIABLE_BYTES = 131_000;

    private record Interpreter(String extension, List<String> command) {}

    private static final Map<String, Interpreter> INTERPRETERS = Map.of(
            "shell", new Interpreter(".sh", List.of("bash")),
            "python", new Interpreter(".py", List.of("python3", "-u")),
            "python2", new Interpreter(".py", List.of("python2", "-u")),
            "nodejs", new Interpreter(".js", List.of("node")),
            "php", new Interpreter(".php", List.of("php")),
            "powershell", new Interpreter(".ps1", List.of("pwsh", "-NoProfile", "-NonInteractive", "-File")));

    public static final List<String> LANGUAGES =
            Script.LANGUAGES.stream().filter(INTERPRETERS::containsKey).toList();

    private final Settings settings;
    private final Path folder;
    private final Map<String, String> inherited;
    private final ThreadFactory threads;
    private final ProcessWarden warden = new ProcessWarden();

    public ScriptCommands(Settings settings, Path folder, Map<String, String> environment, ThreadFactory threads) {
        this.settings = settings;
        this.folder = folder;
        this.inherited = environment;
        this.threads = threads;
    }

    public HandlerWork work(Script script) {
        Interpreter interpreter = INTERPRETERS.get(script.language());
        if (interpreter == null) {
            return new HandlerWork.Missing(
                    Phrase.of("executor.unknownLanguage", Words.quote(script.language()), Phrase.either(LANGUAGES)));
        }
        if (!settings.scripts.contains(script.language())) {
            return new HandlerWork.Missing(Phrase.of("executor.languageNotAllowed", script.language()));
        }
        return new HandlerWork.Blocking(run -> runScript(run, script, interpreter));
    }

    /** Kills the processes of runs that never ended. */
    public void close() throws IOException {
        warden.close();
    }

    public void runCommand(RunContext run) throws IOException, InterruptedException {
        execute(run, Phrase.of("executor.theCommand"), CommandLine.split(run.jobParam()));
    }

    private void runScript(RunContext run, Script script, Interpreter interpreter)
            throws IOException, InterruptedException {
        Path file =
                Files.createTempFile(Files.createDirectories(folder), "run-" + run.id() + "-", interpreter.extension());
        try {
            // Editors on Windows add both of these, and bash takes them as part of a command.
            Files.write(
                    file,
                    script.source()
                            .replaceFirst("^\\x{FEFF}", "")
                            .replace("\r\n", "\n")
                            .getBytes(UTF_8));
            List<String> command = new ArrayList<>(interpreter.command());
            command.addAll(List.of(
                    file.toString(),
                    run.jobParam(),
                    String.valueOf(run.shardIndex()),
                    String.valueOf(run.shardTotal())));
            execute(run, Phrase.of("executor.theScript"), command);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private void execute(RunContext run, Phrase what, List<String> command) throws IOException, InterruptedException {
        Path resultFile = Files.createTempFile(Files.createDirectories(folder), "run-" + run.id() + "-", ".result");
        Path inputsFile = null;
        try {
            Map<String, String> variables = variables(run);
            if (!run.inputs().isEmpty()) {
                inputsFile = Files.createTempFile(folder, "run-" + run.id() + "-", ".inputs");
                offerInputs(variables, inputsFile);
            }
            variables.put("CARILLON_RESULT_FILE", resultFile.toString());
            ChildProcess.Exit exit = launch(run, what, Launcher.builder(command, variables, secretNames()));
            String message = resultMessage(resultFile);
            String said = message.isEmpty() ? exit.lastLine() : message;
            if (exit.status() != 0) {
                throw new BuiltInFailure(
                        said.isEmpty()
                                ? Phrase.of("executor.exited", what, exit.status())
                                : Phrase.of("executor.exitedSaying", what, exit.status(), said));
            }
            if (!message.isEmpty()) {
                run.result(message);
            }
        } finally {
            Files.deleteIfExists(resultFile);
            if (inputsFile != null) {
                Files.deleteIfExists(inputsFile);
            }
        }
    }

    /** The results of a fan-out can be more than a variable holds. Such a variable is left unset, and never cut. */
    private static void offerInputs(Map<String, String> variables, Path file) throws IOException {

        Files.writeString(file, variables.get("CARILLON_INPUTS"));
        variables.put("CARILLON_INPUTS_FILE", file.toString());
        for (String name : List.of("CARILLON_INPUTS", "CARILLON_PARENT_MESSAGE")) {
            variables.computeIfPresent(
                    name, (same, value) -> value.getBytes(UTF_8).length > VARIABLE_BYTES ? null : value);
        }
    }

    private ChildProcess.Exit launch(RunContext run, Phrase what, ProcessBuilder builder) throws InterruptedException {
        try {
            return ChildProcess.run(builder, warden, (RunHandle) run, threads);
        } catch (IOException e) {
            throw new BuiltInFailure(Phrase.of("executor.notStarted", what, String.valueOf(e.getMessage())));
        }
    }

    /** Without the line break that {@code echo} adds, or the byte order mark that PowerShell does. */
    private static String resultMessage(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return "";
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return new String(bytes.readNBytes(RESULT_BYTES), UTF_8)
                    .replaceFirst("^\\x{FEFF}", "")
                    .replaceFirst("\\r?\\n\\z", "");
        }
    }

    private Set<String> secretNames() {
        return inherited.entrySet().stream()
                .filter(variable -> SECRET_NAME.matcher(variable.getKey()).matches() || holdsToken(variable.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private boolean holdsToken(String value) {
        return settings.tokens.stream()
                .anyMatch(token -> token.length() < DISTINCTIVE_LENGTH ? value.equals(token) : value.contains(token));
    }

    private static Map<String, String> variables(RunContext run) {
        Map<String, String> variables = new LinkedHashMap<>();
        BiConsumer<String, @Nullable Object> set =
                (name, value) -> variables.put("CARILLON_" + name, Objects.toString(value, ""));
        set.accept("RUN_ID", run.id());
        set.accept("FIRE_ID", run.fireId());
        set.accept("JOB_ID", run.jobId());
        set.accept("JOB_NAME", run.jobName());
        set.accept("JOB_PARAM", run.jobParam());
        set.accept("SCHEDULED_AT", run.scheduledAt());
        set.accept("ATTEMPT", run.attempt());
        set.accept("SHARD_INDEX", run.shardIndex());
        set.accept("SHARD_TOTAL", run.shardTotal());
        set.accept("FLOW_PARAM", run.flowParam());
        set.accept("BUSINESS_DATE", run.businessDate());
        set.accept("PARENT_MESSAGE", run.parentMessage());
        set.accept("INPUTS", new JsonObject(new LinkedHashMap<>(run.inputs())).encode());
        if (run.traceparent() != null) {
            variables.put("TRACEPARENT", run.traceparent());
        }
        return variables;
    }
}

package io.carillon.executor.impl.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.executor.RunContext;
import io.carillon.executor.impl.Settings;
import io.carillon.executor.impl.run.HandlerWork;
import io.carillon.executor.impl.run.RunHandle;
import io.carillon.input.Words;
import io.carillon.protocol.Script;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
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
    private static final Pattern SECRET_NAME = Pattern.compile("CARILLON_.*(TOKEN|PASSWORD|SECRET|DATABASE).*");

    /** A shorter token could be part of any value by chance. */
    private static final int DISTINCTIVE_LENGTH = 8;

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

    public ScriptCommands(Settings settings, Path folder, Map<String, String> environment, ThreadFactory threads) {
        this.settings = settings;
        this.folder = folder;
        this.inherited = environment;
        this.threads = threads;
    }

    public HandlerWork work(Script script) {
        Interpreter interpreter = INTERPRETERS.get(script.language());
        if (interpreter == null) {
            return new HandlerWork.Missing("This executor cannot run " + Words.quote(script.language())
                    + " scripts, only " + Words.either(LANGUAGES) + ". Groovy jobs need an XXL-JOB executor");
        }
        if (!settings.scripts.contains(script.language())) {
            return new HandlerWork.Missing("This executor does not allow " + script.language()
                    + " scripts; set allowScripts, or start it with --allow-scripts");
        }
        return new HandlerWork.Blocking(run -> runScript(run, script, interpreter));
    }

    public void runCommand(RunContext run) throws InterruptedException {
        execute(run, "The command", CommandLine.split(run.jobParam()));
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
            execute(run, "The script", command);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private void execute(RunContext run, String what, List<String> command) throws InterruptedException {
        ProcessBuilder builder = Launcher.builder(command, variables(run), secretNames());
        ChildProcess.run(builder, what, ((RunHandle) run)::logOutput, threads);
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
        return variables;
    }
}

package io.carillon.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** A command or main class in a JVM of its own, with its output captured and signals to send it. */
public final class CarillonProcess implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(120);

    /** Set by the build for its tests. The benchmark and the fault table run with a JVM's defaults. */
    private static final List<String> TEST_FLAGS = Pattern.compile(" ")
            .splitAsStream(System.getProperty("carillon.test.jvm", ""))
            .filter(flag -> !flag.isEmpty())
            .toList();

    private static final Set<CarillonProcess> OPEN = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(CarillonProcess::close)));
    }

    /** What to start. It can be started again, as after a kill. */
    public static final class Launch {
        private final List<String> program;
        private final List<String> arguments;
        private final List<String> jvmFlags = new ArrayList<>();
        private final Map<String, String> environment = new HashMap<>();
        private Path directory = Path.of(".");

        private Launch(List<String> program, String... arguments) {
            this.program = program;
            this.arguments = new ArrayList<>(List.of(arguments));
        }

        public Launch args(String... more) {
            arguments.addAll(List.of(more));
            return this;
        }

        /** The test JVM's own CARILLON_* variables are not passed on. */
        public Launch env(String name, String value) {
            environment.put(name, value);
            return this;
        }

        public Launch jvm(String... flags) {
            jvmFlags.addAll(List.of(flags));
            return this;
        }

        public Launch directory(Path workingDirectory) {
            directory = workingDirectory;
            return this;
        }

        public CarillonProcess start() {
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(TEST_FLAGS);
            command.addAll(jvmFlags);
            command.addAll(program);
            command.addAll(arguments);
            var builder = new ProcessBuilder(command).directory(directory.toFile());
            builder.environment().keySet().removeIf(name -> name.startsWith("CARILLON_"));
            builder.environment().putAll(environment);
            try {
                Path out = Files.createTempFile("carillon-process", ".out");
                Path err = Files.createTempFile("carillon-process", ".err");
                builder.redirectOutput(out.toFile()).redirectError(err.toFile());
                var started = new CarillonProcess(builder.start(), out, err);
                OPEN.add(started);
                return started;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private final Process process;
    private final Path out;
    private final Path err;
    private volatile boolean frozen;

    private CarillonProcess(Process process, Path out, Path err) {
        this.process = process;
        this.out = out;
        this.err = err;
    }

    /** From the fat jar if the system property {@code carillon.jar} names it, else from this JVM's classpath. */
    public static Launch command(String... arguments) {
        String jar = System.getProperty("carillon.jar");
        if (jar == null) {
            return mainClass(System.getProperty("java.class.path"), "io.carillon.cli.Main", arguments);
        }
        Path path = Path.of(jar).toAbsolutePath();
        return TEST_FLAGS.isEmpty()
                ? jar(path, arguments)
                : jar(path, arguments).jvm(ClassArchive.flagFor(path));
    }

    static Launch jar(Path jar, String... arguments) {
        return new Launch(List.of("-jar", jar.toString()), arguments);
    }

    public static Launch mainClass(Class<?> main, String... arguments) {
        return mainClass(System.getProperty("java.class.path"), main.getName(), arguments);
    }

    public static Launch mainClass(String classpath, String main, String... arguments) {
        return new Launch(List.of("-cp", classpath, main), arguments);
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public String stdout() {
        return read(out);
    }

    public String stderr() {
        return read(err);
    }

    /** Standard output, then standard error. */
    public String output() {
        return stdout() + stderr();
    }

    /** Waits for the pattern in a complete line of either stream. Fails at once, with the output, on an exit. */
    public MatchResult awaitLine(String regex) {
        Pattern pattern = Pattern.compile(regex + "(?=.*\\R)", Pattern.MULTILINE);
        try {
            Awaitility.await()
                    .atMost(PATIENCE)
                    .pollInterval(Duration.ofMillis(20))
                    .until(() -> !process.isAlive() || pattern.matcher(output()).find());
        } catch (ConditionTimeoutException e) {
            throw failure("No line matched " + regex + " in " + PATIENCE);
        }
        Matcher line = pattern.matcher(output());
        if (!line.find()) {
            throw failure("Exited with " + process.exitValue() + " before a line matched " + regex);
        }
        return line.toMatchResult();
    }

    /** The URL that a server or an executor prints once it listens. */
    public String awaitUrl() {
        return awaitLine("(?:listening on|serving at) (https?://[^\\s\",]+)").group(1);
    }

    /** Returns the exit code. */
    public int awaitExit() {
        if (!exits()) {
            throw failure("Still running after " + PATIENCE);
        }
        return process.exitValue();
    }

    /** SIGTERM, then waits. Returns the exit code. */
    public int stop() {
        process.destroy();
        if (frozen) {
            resume();
        }
        return awaitExit();
    }

    /** SIGKILL, then waits. */
    public void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    /** SIGSTOP. */
    public void freeze() {
        signal("STOP");
        frozen = true;
    }

    /** SIGCONT. */
    public void resume() {
        frozen = false;
        signal("CONT");
    }

    /** Stops gracefully if it can, so that an embedded database stops too. The output is gone afterwards. */
    @Override
    public void close() {
        try {
            stop();
        } finally {
            process.destroyForcibly();
            OPEN.remove(this);
            out.toFile().delete();
            err.toFile().delete();
        }
    }

    private void signal(String name) {
        if (!process.isAlive()) {
            return;
        }
        try {
            // The shell's own kill: a bare machine has no kill program.
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean exits() {
        try {
            return process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private AssertionError failure(String what) {
        return new AssertionError(what + ". The process printed:\n" + output());
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

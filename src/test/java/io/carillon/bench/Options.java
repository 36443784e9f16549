package io.carillon.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Option;

/** The flags of a run. A workload asks for each figure with its own default. */
final class Options {
    private static final int WARMUP = 15;
    private static final int WARMUP_WHEN_WARM = 5;

    @Option(names = "--only", split = ",", paramLabel = "NAME", description = "Workloads or sets to run. Default: all.")
    List<String> only = List.of();

    @Option(names = "--skip", split = ",", paramLabel = "NAME", description = "Workloads or sets to leave out.")
    List<String> skip = List.of();

    @Option(names = "--list", description = "List the workloads, and what --rate and --seconds mean to each.")
    boolean list;

    @Option(
            names = "--systems",
            split = ",",
            paramLabel = "NAME",
            description = "Of carillon, db-scheduler, quartz and jobrunr. Default: all.")
    List<String> systems = List.of(DbSchedulerPeer.NAME, QuartzPeer.NAME, JobRunrTasks.NAME, Stage.NAME);

    @Option(
            names = "--rate",
            split = ",",
            paramLabel = "N",
            description =
                    "Fires a second, or the workload's size. A list is the ladder of 'sustained'; the others take its first.")
    List<Integer> rates = List.of();

    @Option(names = "--seconds", paramLabel = "N", description = "The length of each measured window.")
    Integer seconds;

    @Option(
            names = "--warmup",
            paramLabel = "N",
            description = "Seconds of load before a window. Default: 15, or 5 in a warm process.")
    Integer warmup;

    @Option(names = "--patient", description = "Measure a hopeless step to its end.")
    boolean patient;

    @Option(
            names = "--database",
            paramLabel = "URL",
            description = "A server on which the user may create databases. Default: start one.")
    String database;

    @Option(
            names = "--postgres",
            paramLabel = "NAME=VALUE",
            description = "A setting of the started server, for all systems.")
    List<String> postgres = List.of();

    @Option(
            names = "--node-jvm",
            paramLabel = "FLAG",
            description = "A JVM flag for Carillon's nodes, as in --node-jvm=-Xmx1g.")
    List<String> nodeJvm = List.of();

    @Option(
            names = "--jfr",
            paramLabel = "DIR",
            description = "Write flight recordings of the node and the executor for each window.")
    Path jfr;

    @Option(
            names = "--chart",
            paramLabel = "FILE",
            description = "Where 'sustained' draws its chart. Default: target/lateness.svg.")
    Path chart = Path.of("target/lateness.svg");

    int rate(int usual) {
        return rates.isEmpty() ? usual : rates.get(0);
    }

    int seconds(int usual) {
        return Objects.requireNonNullElse(seconds, usual);
    }

    int warmup(boolean warm) {
        return Objects.requireNonNullElse(warmup, warm ? WARMUP_WHEN_WARM : WARMUP);
    }

    /** For every JVM that the benchmark starts. */
    String[] jvmFlags() {
        return jfr == null ? new String[0] : new String[] {"-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints"};
    }

    void check() {
        List<String> known = new Options().systems;
        if (!known.containsAll(systems)) {
            throw new IllegalArgumentException("--systems: expected some of " + known + "; got " + systems);
        }
        checkLoad(rates, seconds(1), warmup(true));
        if (database != null && !postgres.isEmpty()) {
            throw new IllegalArgumentException("--postgres: applies only to the server that the benchmark starts");
        }
    }

    static void checkLoad(List<Integer> rates, int seconds, int warmup) {
        if (rates.stream().anyMatch(rate -> rate < 1)
                || !rates.equals(rates.stream().distinct().sorted().toList())) {
            throw new IllegalArgumentException("--rate: expected rising numbers from 1; got " + rates);
        }
        if (seconds < 1 || warmup < 1) {
            throw new IllegalArgumentException("--seconds and --warmup: expected 1 or more");
        }
    }
}

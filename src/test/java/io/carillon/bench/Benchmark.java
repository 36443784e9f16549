package io.carillon.bench;

import io.carillon.faults.OwnPostgres;
import io.carillon.server.database.DatabaseUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The benchmark's command. The tables go to standard output, and progress to standard error. */
@Command(
        name = "benchmark",
        description =
                "Measure Carillon, db-scheduler, Quartz and JobRunr. Exits with 1 if a workload broke, but not for a missed target.",
        subcommands = XxlJobDriver.class)
public final class Benchmark implements Callable<Integer> {
    @Mixin
    private final Options options = new Options();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    private boolean help;

    private final Comparisons compared = new Comparisons();
    private final List<Row> rows = new ArrayList<>();
    private boolean broke;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    System.err.println(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
                    return 2;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        options.check();
        List<Workload> chosen = chosen();
        if (options.list) {
            chosen.forEach(each -> System.out.printf("%-12s %-10s %s%n", each.name(), each.set(), each.description()));
            return 0;
        }
        if (options.jfr != null) {
            Files.createDirectories(options.jfr);
        }
        try (Cleanup cleanup = new Cleanup()) {
            Postgres postgres = cleanup.add(new Postgres(
                    options.database != null ? DatabaseUrl.parse(options.database) : startServer(cleanup)));
            run(cleanup.add(new Bench(options, postgres)), chosen);
            report(postgres);
        }
        return broke ? 1 : 0;
    }

    private DatabaseUrl startServer(Cleanup cleanup) throws IOException {
        Path log = Files.createDirectories(Path.of("target")).resolve("bench-postgres.log");
        OwnPostgres server = cleanup.add(OwnPostgres.create(log, options.postgres));
        server.start();
        return server.url();
    }

    private List<Workload> chosen() {
        List<Workload> all = Workload.all(compared);
        for (String name :
                Stream.concat(options.only.stream(), options.skip.stream()).toList()) {
            if (all.stream().noneMatch(workload -> workload.isAmong(List.of(name)))) {
                throw new IllegalArgumentException("There is no workload or set named \"" + name + "\"; see --list");
            }
        }
        return all.stream()
                .filter(workload ->
                        (options.only.isEmpty() || workload.isAmong(options.only)) && !workload.isAmong(options.skip))
                .toList();
    }

    private void run(Bench bench, List<Workload> chosen) {
        for (String peer : options.systems.stream()
                .filter(List.of(DbSchedulerPeer.NAME, QuartzPeer.NAME)::contains)
                .toList()) {
            chosen.stream()
                    .map(Workload::name)
                    .filter(Comparisons.NAMES::contains)
                    .forEach(name -> attempt(bench, name + " on " + peer, () -> compared.measure(bench, name, peer)));
        }
        if (options.systems.contains(Stage.NAME)) {
            chosen.forEach(workload -> attempt(
                    bench, workload.name(), () -> workload.run().apply(bench).forEach(this::add)));
        }
    }

    /** A workload that breaks takes its system down with it, and the others still run. */
    private void attempt(Bench bench, String name, Runnable workload) {
        Text.progress("== %s", name);
        try {
            workload.run();
        } catch (RuntimeException | AssertionError failure) {
            broke = true;
            failure.printStackTrace();
            add(Row.of(
                    name, "", "broke: " + failure.toString().lines().findFirst().orElse(""), false));
            bench.close();
        }
    }

    private void add(Row row) {
        rows.add(row);
        Text.progress("%s", row.line());
    }

    private void report(Postgres postgres) throws IOException {
        System.out.println(Text.of(
                "%d cores of %s; Java %s; %s; Carillon from %s.\n",
                Runtime.getRuntime().availableProcessors(),
                Proc.processorName(),
                System.getProperty("java.version"),
                postgres.describe(),
                System.getProperty("carillon.jar") == null ? "the class path" : "the fat jar"));
        System.out.println(rows.isEmpty() ? "" : Row.table(rows));
        System.out.print(compared.steps());
        if (!compared.ladders().isEmpty()) {
            Files.createDirectories(options.chart.toAbsolutePath().getParent());
            Files.writeString(options.chart, Chart.of(compared.ladders()));
            Text.progress("chart: %s", options.chart);
        }
    }
}

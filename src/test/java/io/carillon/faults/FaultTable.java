package io.carillon.faults;

import io.carillon.input.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the rows and prints what they measured, as a Markdown table. Exits with 1 if a row fails. */
@Command(name = "faults", description = "Inject faults into a cluster of real processes, and check the promise.")
public final class FaultTable implements Callable<Integer> {
    private static final int EXAMPLES = 8;
    private static final String HEADER = """
            | Fault | Seed | Due | Started | On record as not run | `lost`, never started | Lost | Doubled | Early | Worst lateness | Result | Also measured |
            |---|--:|--:|--:|--:|--:|--:|--:|--:|--:|---|---|""";

    @Option(
            names = "--seed",
            split = ",",
            defaultValue = "1",
            description = "Each picks victims and moments for one pass. Default: 1.")
    List<Long> seeds;

    @Option(names = "--only", split = ",", paramLabel = "ROW", description = "Run only these rows.")
    List<Row> only = new ArrayList<>();

    @Option(names = "--list", description = "Name the rows, and run none.")
    boolean list;

    @Option(names = "--quick", description = "A tenth of the load, and fewer and shorter faults.")
    boolean quick;

    @Option(
            names = "--overload-rate",
            paramLabel = "N",
            description = "Fires a second in the overload. Default: 60000.")
    Integer overloadRate;

    @Option(names = "--rate", paramLabel = "N", description = "Scheduled fires a second, at least 16. Default: 500.")
    Integer rate;

    @Option(names = "--side-by-side", paramLabel = "N", description = "Rows at once, of those that share. Default: 2.")
    int sideBySide = 2;

    @Option(names = "--keep", description = "Keep the logs and journals of rows that pass, too.")
    boolean keep;

    @Option(names = "--help", usageHelp = true, description = "Show this.")
    boolean help;

    private final Map<Pass, String> lines =
            new ConcurrentSkipListMap<>(Comparator.comparing(Pass::row).thenComparing(Pass::seed));
    private volatile boolean failed;

    private record Pass(Row row, long seed) {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new FaultTable())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() {
        List<Row> rows = only.isEmpty()
                ? List.of(Row.values())
                : only.stream().distinct().toList();
        if (list) {
            rows.forEach(row -> System.out.printf("%-13s %s%n", Words.of(row), row.title));
            return 0;
        }
        long began = TrueClock.now();
        List<Pass> passes = seeds.stream()
                .flatMap(seed -> rows.stream().map(row -> new Pass(row, seed)))
                .toList();
        Threads.each(passes.stream().filter(pass -> !pass.row().alone).toList(), Math.max(1, sideBySide), this::run);
        passes.stream().filter(pass -> pass.row().alone).forEach(this::run);
        System.out.printf(
                "%nSeeds %s, %s, %d cores, %d s%n%n%s%n",
                seeds,
                quick ? "QUICK: faults are fewer and shorter than the titles say" : "full size",
                Runtime.getRuntime().availableProcessors(),
                (TrueClock.now() - began) / 1000,
                HEADER);
        lines.values().forEach(System.out::println);
        return failed ? 1 : 0;
    }

    private void run(Pass pass) {
        Row row = pass.row();
        long seed = pass.seed();
        Optional<String> obstacle = row.obstacle();
        if (obstacle.isPresent()) {
            System.out.println(Words.of(row) + ": skipped, because " + obstacle.get());
            lines.put(pass, "| " + row.title + " | | | | | | | | | | skipped | " + obstacle.get() + " |");
            return;
        }
        long began = TrueClock.now();
        Size size = quick ? Size.QUICK : Size.FULL;
        Verdict verdict = row.run(
                new Size(
                        Math.max(16, Objects.requireNonNullElse(rate, size.rate())),
                        Objects.requireNonNullElse(overloadRate, size.overloadRate()),
                        quick),
                seed);
        lines.put(pass, line(pass, verdict));
        var report =
                new StringBuilder(Words.of(row) + ", " + (TrueClock.now() - began) / 1000 + " s: " + lines.get(pass));
        if (!verdict.passed()) {
            failed = true;
            verdict.findings().stream()
                    .limit(EXAMPLES)
                    .forEach(each -> report.append("\n    ").append(each));
            report.append("\n    Logs, journals and findings are in ").append(row.folder(seed));
        } else if (!keep) {
            FileUtils.deleteQuietly(row.folder(seed).toFile());
        }
        System.out.println(report);
    }

    private static String line(Pass pass, Verdict verdict) {
        return String.format(
                Locale.ROOT,
                "| %s | %d | %,d | %,d | %,d | %,d | %,d | %,d | %,d | %.2f s | %s | %s |",
                pass.row().title,
                pass.seed(),
                verdict.due,
                verdict.started,
                verdict.explained,
                verdict.lostUnstarted,
                verdict.count(Finding.Rule.LOST),
                verdict.count(Finding.Rule.DOUBLED),
                verdict.count(Finding.Rule.EARLY),
                verdict.worstLateness / 1000.0,
                verdict.result(),
                String.join("; ", verdict.notes()));
    }
}

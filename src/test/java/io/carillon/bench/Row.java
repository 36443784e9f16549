package io.carillon.bench;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One line of the table. */
record Row(String workload, String target, String figure, String peers, String cpu, boolean met) {
    static Row of(String workload, String target, String figure, boolean met) {
        return new Row(workload, target, figure, "", "", met);
    }

    /** For a workload whose target is to hold its rate. */
    static Row held(String workload, Result result) {
        return new Row(
                workload,
                Text.of("%,d/s held", result.window().slots()),
                result.summary(),
                "",
                result.cpu(),
                result.held());
    }

    /** With a further condition. */
    Row and(String moreTarget, String moreFigure, boolean alsoMet) {
        return new Row(workload, target + "; " + moreTarget, figure + "; " + moreFigure, peers, cpu, met && alsoMet);
    }

    static String table(List<Row> rows) {
        return "| Workload | Target | Figure | Peers | CPU per fire (us) | Met |\n|---|---|---|---|---|---|\n"
                + rows.stream().map(row -> row.line() + "\n").collect(Collectors.joining());
    }

    String line() {
        return Stream.of(workload, target, figure, peers, cpu, met ? "yes" : "**no**")
                .map(cell -> cell.replace("|", "\\|").replaceAll("\\s+", " "))
                .collect(Collectors.joining(" | ", "| ", " |"));
    }
}

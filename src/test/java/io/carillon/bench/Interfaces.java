package io.carillon.bench;

import java.util.List;

/** Times what users call, on one node: at a usual size, and then at ten times that. */
final class Interfaces {
    private Interfaces() {}

    static List<Row> run(Bench bench) {
        Stage stage = bench.fresh(1);
        stage.startNodes();
        Stopwatch watch = new Stopwatch();
        for (int scale : new int[] {1, 10}) {
            Text.progress("-- %d times the usual size", scale);
            Estate estate = new Estate(stage, scale);
            try (LibraryTimings library = new LibraryTimings(estate, watch)) {
                LibraryTimings.Runs runs = library.measure();
                ApiTimings api = new ApiTimings(estate, watch);
                ApiTimings.Flow flow = api.measure(runs);
                new XxlJobTimings(estate, watch).measure(runs);
                long taskJob = new TaskApiTimings(estate, watch).measure(runs);
                NightApiTimings night = new NightApiTimings(estate, watch);
                NightApiTimings.Line line = night.measure(runs);
                ClientTimings.measure(estate, watch);
                new CliTimings(estate, watch).measure(runs, line);
                ConsoleTimings.measure(estate, watch, runs, flow, taskJob, line);
                night.cancel(line);
            }
        }
        bench.close();
        return watch.rows();
    }
}

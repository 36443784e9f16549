package io.carillon.bench;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A named part of the benchmark.
 *
 * @param set {@code table} for the published targets, {@code shapes}, {@code flows}, {@code tasks} or {@code interfaces}
 */
record Workload(String name, String set, String description, Function<Bench, List<Row>> run) {
    static Workload of(String name, String set, String description, Function<Bench, Row> run) {
        return new Workload(name, set, description, bench -> List.of(run.apply(bench)));
    }

    /** In running order: first those that can share a warm node, and the longest last. */
    static List<Workload> all(Comparisons compared) {
        return Stream.concat(sharingANode(compared).stream(), withOwnNodes().stream())
                .toList();
    }

    private static List<Workload> sharingANode(Comparisons compared) {
        return List.of(
                of("burst", "table", "RATE (50,000) jobs due at one instant, on new processes", compared::burst),
                of("small-burst", "table", "The same with RATE (1,000) jobs", compared::smallBurst),
                of("lateness", "table", "Lateness at RATE (1,000) fires a second for SECONDS (30)", compared::lateness),
                of(
                        "sustained",
                        "table",
                        "The best rate held, on a ladder of RATE, with steps of SECONDS (10; 60 at the target)",
                        compared::sustained),
                of("stock", "table", "One request per run, at RATE (6,000) for SECONDS (30)", Shapes::stock),
                of(
                        "trigger",
                        "table",
                        "API trigger to handler start, RATE (200) times on an idle node",
                        Triggers::latency),
                of(
                        "triggers",
                        "table",
                        "64 clients trigger for SECONDS (10); the target is RATE (6,000)",
                        Triggers::throughput),
                of("create", "table", "Creating RATE (10,000) jobs in one call", NodeCosts::create),
                of("fleet", "shapes", "200 executors in 50 groups, at RATE (10,000) for SECONDS (15)", Shapes::fleet),
                of(
                        "broadcast",
                        "shapes",
                        "Broadcasts to 10 executors, at RATE (10,000) runs a second for SECONDS (15)",
                        Shapes::broadcast),
                of(
                        "failures",
                        "shapes",
                        "A tenth fail and are retried, at RATE (10,000) for SECONDS (15)",
                        Shapes::failures),
                of("logging", "shapes", "Handlers log three lines, at RATE (5,000) for SECONDS (15)", Shapes::logging),
                of("params", "shapes", "4 KB parameters, at RATE (5,000) for SECONDS (15)", Shapes::params),
                of(
                        "long-runs",
                        "shapes",
                        "RATE (20,000) runs at once, and a twentieth as many fires a second for SECONDS (15)",
                        Shapes::longRuns),
                of("flow-gap", "flows", "The gap between steps in a chain of RATE (100)", FlowTimings::gap),
                of("flow-fan", "flows", "A fan-out and join of RATE (1,000) steps", FlowTimings::fanOut),
                new Workload("night", "flows", "An event, and a fan-out of RATE (10,000)", NightTimings::run),
                new Workload("resource", "flows", "RATE (3,000) runs in line for one resource", ResourceTimings::run));
    }

    private static List<Workload> withOwnNodes() {
        return List.of(
                of("cold", "shapes", "A node restarted under RATE (10,000), watched for SECONDS (30)", Shapes::cold),
                of(
                        "two-nodes",
                        "shapes",
                        "Two nodes, at RATE (10,000) for SECONDS (15)",
                        bench -> Shapes.nodes(bench, 2)),
                of("three-nodes", "shapes", "The same with three", bench -> Shapes.nodes(bench, 3)),
                new Workload(
                        "footprint",
                        "table",
                        "Memory, history and log after SECONDS (60) at RATE (30,000)",
                        NodeCosts::footprint),
                new Workload(
                        "start",
                        "table",
                        "Launch to ready, then memory and CPU over SECONDS (15) of idling",
                        NodeCosts::start),
                new Workload(
                        "interfaces",
                        "interfaces",
                        "The API, console, CLI, client, library and XXL-JOB endpoints, at a usual size and at ten times that",
                        Interfaces::run),
                new Workload(
                        "task-backlog",
                        "tasks",
                        "RATE (1,000,000) tasks are submitted and then due at once; single ones come for SECONDS (10)",
                        TaskBacklog::run),
                new Workload(
                        "task-pending",
                        "tasks",
                        "RATE (1,000) tasks due a second among 10,000 times as many, for SECONDS (30)",
                        PendingTasks::run),
                new Workload(
                        "history",
                        "table",
                        "Pages and totals over RATE (10,000,000) rows, and a hundredth as many jobs",
                        HistoryPages::run),
                of(
                        "stored",
                        "table",
                        "RATE (1,000) due a second among 1,000 times as many jobs, for SECONDS (30)",
                        StoredJobs::run),
                of(
                        "soak",
                        "table",
                        "RATE (10,000) for SECONDS (1,800), with a transaction open for a sixth of them",
                        Soak::run));
    }

    boolean isAmong(List<String> names) {
        return names.contains(name) || names.contains(set);
    }
}

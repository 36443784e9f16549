package io.carillon.bench;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The workloads that the peers run too. Each peer goes first, in one process, and Carillon's rows cite its results. */
final class Comparisons {
    static final List<String> NAMES = List.of("burst", "small-burst", "lateness", "sustained");

    private static final int TARGET_RATE = 60_000;
    private static final int STEP_SECONDS = 10;
    private static final int FULL_SECONDS = 60;
    private static final Map<String, List<Integer>> LADDERS = Map.of(
            Stage.NAME,
                    List.of(1000, 5000, 10_000, 20_000, 25_000, 30_000, 35_000, 40_000, 45_000, 50_000, TARGET_RATE),
            DbSchedulerPeer.NAME, List.of(1000, 2000, 3000, 4000, 5000, 6000, 7000, 8000, 10_000, 15_000, 20_000),
            QuartzPeer.NAME, List.of(250, 500, 750, 1000, 1250, 1500, 2000, 4000));

    /** By workload, then by system. */
    private final Map<String, Map<String, List<Result>>> results = new HashMap<>();

    List<Result> measure(Bench bench, String workload, String system) {
        List<Result> measured = switch (workload) {
            case "lateness" -> {
                bench.close();
                yield List.of(bench.hold(bench.idle(system), workload, bench.options.rate(1000), 30));
            }
            case "sustained" -> climb(bench, system);
            case "burst" -> List.of(fireAtOnce(bench, workload, system, bench.options.rate(50_000)));
            default -> List.of(fireAtOnce(bench, workload, system, bench.options.rate(1000)));
        };
        results.computeIfAbsent(workload, name -> new LinkedHashMap<>()).put(system, measured);
        return measured;
    }

    Map<String, List<Result>> ladders() {
        return results.getOrDefault("sustained", Map.of());
    }

    Row lateness(Bench bench) {
        Result own = measure(bench, "lateness", Stage.NAME).get(0);
        ToDoubleFunction<List<Result>> ratio =
                peer -> peer.get(0).count().p99() / own.count().p99();
        return new Row(
                Text.of("Lateness at %,d/s", own.window().slots()),
                "p99 15 ms, and a fifth of db-scheduler's",
                own.summary(),
                peers(
                        "lateness",
                        peer -> peer.get(0).gaveUp()
                                ? "falls behind"
                                : Text.of(
                                        "p99 %s (%.1fx)",
                                        Text.time(peer.get(0).count().p99()), ratio.applyAsDouble(peer))),
                own.cpu(),
                own.held() && own.count().p99() <= 15 && beats("lateness", ratio, 5));
    }

    Row sustained(Bench bench) {
        List<Result> ladder = measure(bench, "sustained", Stage.NAME);
        Result own = best(ladder).orElse(ladder.get(0));
        ToDoubleFunction<List<Result>> ratio = peer -> bestRate(ladder) / (double) bestRate(peer);
        return new Row(
                "Jobs firing every second",
                "60,000/s, and 10x db-scheduler's best",
                own.summary(),
                peers(
                        "sustained",
                        peer -> bestRate(peer) == 0
                                ? "no step held"
                                : Text.of("%,d/s (%.1fx)", bestRate(peer), ratio.applyAsDouble(peer))),
                own.cpu(),
                bestRate(ladder) >= TARGET_RATE && beats("sustained", ratio, 10));
    }

    Row burst(Bench bench) {
        return burst(bench, "burst", 400, 15);
    }

    Row smallBurst(Bench bench) {
        return burst(bench, "small-burst", 40, 1);
    }

    private Row burst(Bench bench, String workload, int targetMillis, int timesFaster) {
        Result own = measure(bench, workload, Stage.NAME).get(0);
        ToDoubleFunction<List<Result>> ratio =
                peer -> peer.get(0).count().worst() / own.count().worst();
        return new Row(
                Text.of(
                        "%,d jobs due at one instant, on new processes",
                        own.window().slots()),
                Text.of("all started within %d ms, and %dx db-scheduler's speed", targetMillis, timesFaster),
                started(own) + own.fault().map(fault -> "; " + fault).orElse(""),
                peers(workload, peer -> Text.of("%s (%.1fx)", started(peer.get(0)), ratio.applyAsDouble(peer))),
                own.cpu(),
                own.complete() && own.count().worst() <= targetMillis && beats(workload, ratio, timesFaster));
    }

    /** Every window of every system, as a second table. */
    String steps() {
        StringBuilder table =
                new StringBuilder("| Workload | System | Figure | CPU per fire (us) |\n|---|---|---|---|\n");
        NAMES.forEach(workload -> results.getOrDefault(workload, Map.of())
                .forEach((system, steps) -> steps.forEach(step -> table.append(Text.of(
                        "| %s | %s | %s | %s |\n",
                        workload, system, workload.endsWith("burst") ? started(step) : step.summary(), step.cpu())))));
        return results.isEmpty() ? "" : table.toString();
    }

    /**
     * Short steps add jobs until one is not held. The best of them is then run for the full time from an empty schedule,
     * and if it fails that, the one below it. Each rate keeps its last result.
     */
    private static List<Result> climb(Bench bench, String name) {
        List<Integer> ladder = bench.options.rates.isEmpty() ? LADDERS.get(name) : bench.options.rates;
        NavigableMap<Integer, Result> steps = new TreeMap<>();
        int best = 0;
        if (ladder.size() > 1) {
            Contender system = bench.idle(name);
            for (int step = 0; step < ladder.size() && steps.values().stream().allMatch(Result::held); step++) {
                Result result = bench.hold(system, "sustained", ladder.get(step), STEP_SECONDS);
                steps.put(ladder.get(step), result);
                best = result.held() ? step : best;
            }
        }
        for (boolean held = false; !held && best >= 0; best--) {
            Contender system = bench.idle(name);
            system.warm = false;
            Result result = bench.hold(system, "sustained", ladder.get(best), FULL_SECONDS);
            steps.put(ladder.get(best), result);
            held = result.held();
        }
        return List.copyOf(steps.values());
    }

    /** On processes that have fired nothing yet, as at a midnight that follows a restart. */
    private static Result fireAtOnce(Bench bench, String workload, String name, int jobs) {
        bench.close();
        Contender system = bench.idle(name);
        return Trial.patient(system, workload, () -> new Window(system.scheduleBurst(jobs), 1, jobs));
    }

    private String peers(String workload, Function<List<Result>, String> figure) {
        String peers = results.get(workload).entrySet().stream()
                .filter(system -> !system.getKey().equals(Stage.NAME))
                .map(system -> system.getKey() + ": " + figure.apply(system.getValue()))
                .collect(Collectors.joining("; "));
        return peers.contains(DbSchedulerPeer.NAME)
                ? peers
                : ("No figure for db-scheduler, so no ratio is judged. " + peers).strip();
    }

    private boolean beats(String workload, ToDoubleFunction<List<Result>> ratio, int times) {
        List<Result> peer = results.get(workload).get(DbSchedulerPeer.NAME);
        return peer == null || ratio.applyAsDouble(peer) >= times;
    }

    private static String started(Result burst) {
        Count count = burst.count();
        String how = count.started() == burst.window().fires() ? "all" : Text.of("only %,d", count.started());
        return how + " started in " + Text.time(count.worst());
    }

    private static Optional<Result> best(List<Result> ladder) {
        return ladder.stream().filter(Result::held).reduce((lower, higher) -> higher);
    }

    private static int bestRate(List<Result> ladder) {
        return best(ladder).map(step -> step.window().slots()).orElse(0);
    }
}

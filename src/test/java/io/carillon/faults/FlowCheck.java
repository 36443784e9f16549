package io.carillon.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks that each flow run started every shard of every step, after the steps that it follows. Pure. */
final class FlowCheck {
    record Step(Plan job, List<Step> after) {}

    private FlowCheck() {}

    /** A flow run is known by its parameter. One whose trigger got no reply must be whole too, if it began. */
    static void check(List<Step> steps, Set<String> acknowledged, List<Start> starts, Verdict verdict) {
        Set<Long> jobs = steps.stream().map(step -> step.job().id()).collect(toSet());
        Map<String, List<Start>> byFlowRun = new HashMap<>(
                starts.stream().filter(start -> jobs.contains(start.jobId())).collect(groupingBy(Start::key)));
        acknowledged.forEach(key -> byFlowRun.putIfAbsent(key, List.of()));
        byFlowRun.forEach((key, flowRun) -> steps.forEach(step -> check(key, step, flowRun, verdict)));
    }

    private static void check(String key, Step step, List<Start> flowRun, Verdict verdict) {
        String name = step.job().name() + " of flow run " + key;
        List<Start> own = of(step, flowRun).toList();
        int shards = step.job().kind().shards;
        verdict.due++;
        verdict.started += own.isEmpty() ? 0 : 1;
        verdict.require(own.size() >= shards, Finding.Rule.LOST, name + " started " + own.size() + " runs");
        long ready = step.after().stream()
                .flatMap(before -> of(before, flowRun))
                .mapToLong(Start::endedAt)
                .max()
                .orElse(0);
        verdict.require(
                own.stream().allMatch(start -> start.startedAt() >= ready),
                Finding.Rule.EARLY,
                name + " started before the steps that it follows had ended");
    }

    private static Stream<Start> of(Step step, List<Start> flowRun) {
        return flowRun.stream().filter(start -> start.jobId() == step.job().id());
    }
}

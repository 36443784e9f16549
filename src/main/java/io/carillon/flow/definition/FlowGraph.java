package io.carillon.flow.definition;

import io.carillon.core.job.Cycles;
import io.carillon.core.job.Placeholders;
import io.carillon.input.FieldType;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A flow's steps, known to form a graph without cycles. A step is addressed by its position in the list. */
public final class FlowGraph {
    public static final int MAX_STEPS = 5000;
    public static final int MAX_LINKS = 50_000;
    private static final int NAMES_IN_A_CYCLE = 20;

    private static final FieldType<List<FlowStep>> STEPS = FlowStep.TYPE.list(MAX_STEPS);
    static final FieldType<FlowGraph> TYPE =
            new FieldType<>(FlowGraph::read, graph -> STEPS.writer().apply(graph.steps), STEPS.schema());

    private final List<FlowStep> steps;
    private final Map<String, Integer> positions = new HashMap<>();
    private final List<List<Integer>> parents = new ArrayList<>();
    private final List<List<Integer>> children = new ArrayList<>();
    private final Set<String> listSources = new HashSet<>();

    private FlowGraph(List<FlowStep> steps) {
        this.steps = steps;
        for (FlowStep step : steps) {
            if (positions.putIfAbsent(step.name(), children.size()) != null) {
                throw invalid(children.size(), "name", Phrase.of("flow.stepNameTaken", Words.quote(step.name())));
            }
            children.add(new ArrayList<>());
        }
        for (FlowStep step : steps) {
            int position = parents.size();
            parents.add(step.after().stream()
                    .map(name -> named(name, position, "after"))
                    .toList());
            parents(position).forEach(parent -> children.get(parent).add(position));
            if (step.shardsFrom() != null) {
                listSources.add(step.shardsFrom());
            }
        }
    }

    /** Reads a flow's {@code steps}. */
    static FlowGraph read(Value list) {
        List<FlowStep> steps = STEPS.reader().apply(list);
        if (steps.isEmpty()) {
            throw list.invalid(Phrase.of("flow.noSteps"));
        }
        int links = steps.stream().mapToInt(step -> step.after().size()).sum();
        if (links > MAX_LINKS) {
            throw list.invalid(Phrase.of("flow.tooManyLinks", MAX_LINKS, links));
        }
        try {
            FlowGraph graph = new FlowGraph(steps);
            graph.checkSources(graph.inOrder());
            return graph;
        } catch (InvalidInput e) {
            throw e.under(list.path());
        }
    }

    public List<FlowStep> steps() {
        return steps;
    }

    public FlowStep step(int position) {
        return steps.get(position);
    }

    public int size() {
        return steps.size();
    }

    public @Nullable Integer position(String name) {
        return positions.get(name);
    }

    public List<Integer> parents(int position) {
        return parents.get(position);
    }

    public List<Integer> children(int position) {
        return Collections.unmodifiableList(children.get(position));
    }

    /** Whether the step's message is a JSON array that later steps need whole: their shards, or its own shards' results. */
    public boolean givesList(int position) {
        return step(position).shardsFrom() != null
                || listSources.contains(step(position).name());
    }

    /** The step and all that follow it, directly or not. */
    public BitSet from(int position) {
        return reach(position, children);
    }

    /** Whether one step follows the other, directly or not. */
    public boolean follows(int later, int earlier) {
        return later != earlier
                && (parents(later).contains(earlier) || reach(later, parents).get(earlier));
    }

    /** The same graph, with the credentials that its steps keep from those of the same name and job {@code before}. */
    FlowGraph keeping(List<Long> jobIds, @Nullable FlowVersion before) {
        List<FlowStep> kept = new ArrayList<>();
        for (FlowStep step : steps) {
            Integer old = before == null ? null : before.graph().position(step.name());
            String saved =
                    before != null && old != null && before.jobIds().get(old).equals(jobIds.get(kept.size()))
                            ? before.graph().step(old).param()
                            : null;
            try {
                kept.add(step.keeping(Objects.requireNonNullElse(saved, "")));
            } catch (InvalidInput e) {
                throw e.under("steps[" + kept.size() + "]");
            }
        }
        return new FlowGraph(List.copyOf(kept));
    }

    /** The same graph, with each step's job written as given. */
    FlowGraph withJobs(List<@Nullable String> references) {
        return new FlowGraph(IntStream.range(0, size())
                .mapToObj(i -> step(i).withReference(references.get(i)))
                .toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FlowGraph that && steps.equals(that.steps);
    }

    @Override
    public int hashCode() {
        return steps.hashCode();
    }

    private static BitSet reach(int start, List<List<Integer>> links) {
        BitSet reached = new BitSet();
        reached.set(start);
        Deque<Integer> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            for (int next : links.get(open.pop())) {
                if (!reached.get(next)) {
                    reached.set(next);
                    open.push(next);
                }
            }
        }
        return reached;
    }

    /** Every step after its parents. */
    public List<Integer> inOrder() {
        int[] unmet = parents.stream().mapToInt(List::size).toArray();
        List<Integer> order = IntStream.range(0, size())
                .filter(i -> unmet[i] == 0)
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        for (int done = 0; done < order.size(); done++) {
            for (int child : children.get(order.get(done))) {
                if (--unmet[child] == 0) {
                    order.add(child);
                }
            }
        }
        if (order.size() < size()) {
            throw cycle();
        }
        return order;
    }

    private InvalidInput cycle() {
        Map<Integer, List<Integer>> links = new TreeMap<>();
        parents.forEach(each -> links.put(links.size(), each));
        List<Integer> cycle = Cycles.find(links);
        String route = cycle.stream()
                .limit(NAMES_IN_A_CYCLE)
                .map(position -> step(position).name())
                .collect(Collectors.joining(" after ", "", cycle.size() > NAMES_IN_A_CYCLE ? " after ..." : ""));
        return invalid(cycle.get(0), "after", Phrase.of("flow.stepCycle", route));
    }

    /** A step can use only the messages of steps that have ended before it starts. */
    private void checkSources(List<Integer> order) {
        BitSet[] earlier = new BitSet[size()];
        for (int position : order) {
            earlier[position] = new BitSet();
            for (int parent : parents(position)) {
                earlier[position].or(earlier[parent]);
                earlier[position].set(parent);
            }
            String source = step(position).shardsFrom();
            if (source != null && !earlier[position].get(named(source, position, "shardsFrom"))) {
                throw invalid(position, "shardsFrom", Phrase.of("flow.sourceNotEarlier", Words.quote(source)));
            }
            for (String name : stepsInParam(position)) {
                if (!earlier[position].get(named(name, position, "param"))) {
                    throw invalid(position, "param", Placeholders.notEarlier(name));
                }
            }
        }
    }

    private Set<String> stepsInParam(int position) {
        String param = Objects.requireNonNullElse(step(position).param(), "");
        try {
            Placeholders.check(param);
            return Placeholders.steps(param);
        } catch (InvalidInput e) {
            throw invalid(position, "param", e.reason());
        }
    }

    private int named(String name, int namedBy, String field) {
        Integer position = positions.get(name);
        if (position == null) {
            throw invalid(
                    namedBy,
                    field,
                    Phrase.of("flow.noSuchStep", Words.quote(name), Words.hint(name, positions.keySet())));
        }
        return position;
    }

    private static InvalidInput invalid(int position, String field, Phrase reason) {
        return new InvalidInput("[" + position + "]." + field, reason);
    }
}

package io.carillon.jobfile;

import static io.carillon.input.FieldType.object;

import io.carillon.core.job.Action;
import io.carillon.core.job.NamedCalendar;
import io.carillon.flow.definition.FlowInput;
import io.carillon.group.GroupInput;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Schemas;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.job.JobInput;
import io.carillon.resource.Resource;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A file for {@code apply}, checked as far as it can be without the database. */
public record JobFile(
        List<GroupInput> groups,
        List<NamedCalendar> calendars,
        List<Resource> resources,
        List<JobInput> jobs,
        List<FlowInput> flows) {
    public static final int MAX_JOBS = 20_000;
    /** Groups, calendars, resources or flows. Each takes statements of its own. */
    public static final int MAX_OTHERS = 1000;

    /** A version in a file would be stale after the first apply. */
    private static final Shape JOB = new Shape("Job").including(JobInput.SHAPE).without("version");

    private static final Shape FLOW =
            new Shape("Flow").including(FlowInput.SHAPE).without("version");
    private static final Shape SHAPE = new Shape("JobFile");
    private static final Field<List<Value>> GROUPS =
            SHAPE.optional("groups", entries(FieldType.object(GroupInput.SHAPE, v -> v), MAX_OTHERS), List.of(), "");
    private static final Field<List<Value>> CALENDARS = SHAPE.optional(
            "calendars", entries(FieldType.object(NamedCalendar.SHAPE, v -> v), MAX_OTHERS), List.of(), "");
    private static final Field<List<Value>> RESOURCES =
            SHAPE.optional("resources", entries(FieldType.object(Resource.SHAPE, v -> v), MAX_OTHERS), List.of(), "");
    private static final Field<List<Value>> JOBS =
            SHAPE.optional("jobs", entries(object(JOB, job -> job), MAX_JOBS), List.of(), "");
    private static final Field<List<Value>> FLOWS =
            SHAPE.optional("flows", entries(object(FLOW, flow -> flow), MAX_OTHERS), List.of(), "");

    private static final Field<Map<String, String>> VARIABLES = SHAPE.optional(
            "variables",
            FieldType.text(Action.Script.MAX_SOURCE).map(Variables.MAX_COUNT),
            Map.of(),
            "Values for each ${var:NAME}, unless the command line gives others");

    public static JobFile read(Value file, ZoneId zone) {
        if (!(file.raw() instanceof Map<?, ?> given)) {
            Phrase lists = Phrase.either(
                    List.of(GROUPS.name(), CALENDARS.name(), RESOURCES.name(), JOBS.name(), FLOWS.name()));
            throw file.invalid(
                    file.isPresent() ? Phrase.of("jobfile.notLists", lists) : Phrase.of("jobfile.empty", lists));
        }
        Map<Object, Object> fields = new LinkedHashMap<>(given);
        fields.keySet().removeIf(key -> key.equals("$schema") || key.toString().startsWith("x-"));
        Variables variables = new Variables(VARIABLES.from(SHAPE.check(Value.of(fields))));
        fields.remove(VARIABLES.name());
        Value lists = Value.of(variables.fill(Value.of(fields)));
        return new JobFile(
                distinct(GROUPS.from(lists), group -> GroupInput.read(group, zone), GroupInput::name),
                distinct(CALENDARS.from(lists), NamedCalendar::read, NamedCalendar::name),
                distinct(RESOURCES.from(lists), Resource::read, Resource::name),
                distinct(JOBS.from(lists), job -> JobInput.read(job, zone), JobInput::key),
                distinct(
                        FLOWS.from(lists),
                        flow -> FlowInput.read(flow, zone),
                        flow -> flow.job().key()));
    }

    /** The JSON Schema of a file, for editors. */
    static Map<String, Object> schema() {
        Schemas schemas = Schemas.ofFiles();
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("$schema", "https://json-schema.org/draft/2020-12/schema");
        schema.put("title", "Carillon job file");
        schema.putAll(schemas.schema(SHAPE));
        schema.put(
                "patternProperties",
                Map.of("^(x-|\\$schema$)", Map.of("description", "Passed over; x- is a place for YAML anchors")));
        schema.put("$defs", schemas.definitions());
        return schema;
    }

    private static FieldType<List<Value>> entries(FieldType<Value> entry, int limit) {
        return entry.list(limit);
    }

    /** Those that it lists, and those that its jobs and flows belong to. */
    Set<String> groupNames() {
        return Stream.concat(
                        groups.stream().map(GroupInput::name), jobsAndFlows().map(JobInput::group))
                .collect(Collectors.toSet());
    }

    Stream<JobInput> jobsAndFlows() {
        return Stream.concat(jobs.stream(), flows.stream().map(FlowInput::job));
    }

    private static <T> List<T> distinct(List<Value> items, Function<Value, T> read, Function<T, Object> name) {
        Map<Object, String> seen = new HashMap<>();
        return items.stream()
                .map(item -> {
                    T entry = read.apply(item);
                    String first = seen.putIfAbsent(name.apply(entry), item.path());
                    if (first != null) {
                        throw item.get("name")
                                .invalid(Phrase.of(
                                        "jobfile.definedTwice",
                                        Words.quote(name.apply(entry).toString()),
                                        first));
                    }
                    return entry;
                })
                .toList();
    }
}

package io.carillon.jobfile;

import io.carillon.core.job.NamedCalendar;
import io.carillon.flow.definition.FlowInput;
import io.carillon.group.GroupInput;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.job.JobInput;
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
        List<GroupInput> groups, List<NamedCalendar> calendars, List<JobInput> jobs, List<FlowInput> flows) {
    public static final int MAX_JOBS = 20_000;
    /** Groups, calendars or flows. Each takes statements of its own. */
    public static final int MAX_OTHERS = 1000;

    private static final List<String> LISTS = List.of("groups", "calendars", "jobs", "flows");
    private static final List<String> JOB_FIELDS = withoutVersion(JobInput.FIELDS);
    private static final List<String> FLOW_FIELDS = withoutVersion(FlowInput.FIELDS);

    public static JobFile read(Value file, ZoneId zone) {
        if (!(file.raw() instanceof Map<?, ?> given)) {
            throw file.invalid((file.isPresent() ? "" : "the file is empty; ") + "expected the top-level lists "
                    + Words.either(LISTS));
        }
        Map<Object, Object> fields = new LinkedHashMap<>(given);
        fields.keySet().removeIf(key -> key.equals("$schema") || key.toString().startsWith("x-"));
        Value lists = Value.of(fields).object(LISTS);
        return new JobFile(
                distinct(
                        lists.get("groups"),
                        MAX_OTHERS,
                        v -> GroupInput.read(v.object(GroupInput.FIELDS)),
                        GroupInput::name),
                distinct(
                        lists.get("calendars"),
                        MAX_OTHERS,
                        v -> NamedCalendar.read(v.object(NamedCalendar.FIELDS)),
                        NamedCalendar::name),
                distinct(lists.get("jobs"), MAX_JOBS, v -> JobInput.read(v.object(JOB_FIELDS), zone), JobInput::key),
                distinct(
                        lists.get("flows"),
                        MAX_OTHERS,
                        v -> FlowInput.read(v.object(FLOW_FIELDS), zone),
                        flow -> flow.job().key()));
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

    private static <T> List<T> distinct(Value list, int limit, Function<Value, T> read, Function<T, Object> name) {
        Map<Object, String> seen = new HashMap<>();
        return list.or(
                List.of(),
                items -> items.list(limit, item -> {
                    T entry = read.apply(item);
                    String first = seen.putIfAbsent(name.apply(entry), item.path());
                    if (first != null) {
                        throw item.get("name")
                                .invalid(Words.quote(name.apply(entry).toString()) + " is already defined by " + first);
                    }
                    return entry;
                }));
    }

    /** A version in a file would be stale after the first apply. */
    private static List<String> withoutVersion(List<String> fields) {
        return fields.stream().filter(field -> !field.equals("version")).toList();
    }
}

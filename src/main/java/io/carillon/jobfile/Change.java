package io.carillon.jobfile;

import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.input.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an apply does to one group, calendar, job or flow. */
public record Change(Verb action, String kind, String name, List<Field> fields) {
    /** Their parameter is a request or a command line, where passwords are common. */
    private static final Set<String> PRIVATE_HANDLERS = Set.of("http", "httpJobHandler", "command");

    public enum Verb {
        CREATE,
        UPDATE,
        DELETE
    }

    /**
     * One setting. Null stands for none. Of a list, only the items that went and came are given.
     *
     * @param hidden its values are left out, since they may hold passwords and a diff ends up in build logs
     */
    public record Field(
            String field, @Nullable Object before, @Nullable Object after, boolean hidden) {}

    Change with(Field more) {
        return new Change(
                action,
                kind,
                name,
                Stream.concat(fields.stream(), Stream.of(more)).toList());
    }

    static Change deletion(JobKind kind, JobName name) {
        return new Change(Verb.DELETE, Words.of(kind), name.key().toString(), List.of());
    }

    /** Empty if the two are the same. */
    static Optional<Change> between(@Nullable Entry before, Entry after) {
        if (after.equals(before)) {
            return Optional.empty();
        }
        Map<String, Object> old = flat(before == null ? Map.of() : before.settings());
        Map<String, Object> now = flat(before == null ? after.brief() : after.settings());
        Set<String> names = new LinkedHashSet<>(now.keySet());
        names.addAll(old.keySet());
        names.removeAll(Set.of("group", "name"));
        boolean privateParam = Stream.of(old, now)
                .anyMatch(settings -> PRIVATE_HANDLERS.contains(String.valueOf(settings.get("handler"))));
        List<Field> fields = names.stream()
                .filter(name -> !Objects.equals(old.get(name), now.get(name)))
                .filter(name -> before != null || !List.of().equals(now.get(name)))
                .map(name -> isPrivate(name, privateParam)
                        ? new Field(name, null, null, true)
                        : field(name, old.get(name), now.get(name)))
                .toList();
        return Optional.of(
                new Change(before == null ? Verb.CREATE : Verb.UPDATE, Words.of(after.kind()), after.name(), fields));
    }

    /** A step's parameter may be for any handler. */
    private static boolean isPrivate(String field, boolean privateParam) {
        return field.equals("script.source") || field.endsWith("].param") || (privateParam && field.equals("param"));
    }

    private static Field field(String name, @Nullable Object before, @Nullable Object after) {
        if (before instanceof List<?> old && after instanceof List<?> now) {
            List<?> gone = without(old, now);
            List<?> come = without(now, old);
            if (!gone.isEmpty() || !come.isEmpty()) {
                return new Field(name, gone, come, false);
            }
        }
        return new Field(name, before, after, false);
    }

    private static List<?> without(List<?> items, List<?> others) {
        Set<?> excluded = new HashSet<>(others);
        return items.stream().filter(item -> !excluded.contains(item)).toList();
    }

    private static Map<String, Object> flat(Map<String, Object> settings) {
        Map<String, Object> flat = new LinkedHashMap<>();
        settings.forEach((name, value) -> flatten(name, value, flat));
        return flat;
    }

    /** Steps go by name, so that adding one does not seem to change all after it. */
    private static void flatten(String path, Object value, Map<String, Object> flat) {
        if (value instanceof Map<?, ?> map && !map.isEmpty()) {
            map.forEach((name, field) -> flatten(path + "." + name, field, flat));
        } else if (value instanceof List<?> steps && path.equals("steps")) {
            List<Object> names = new ArrayList<>();
            flat.put(path, names);
            for (Object step : steps) {
                Map<?, ?> settings = new LinkedHashMap<>((Map<?, ?>) step);
                Object name = Objects.requireNonNull(settings.remove("name"));
                names.add(name);
                flatten("steps[" + name + "]", settings, flat);
            }
        } else {
            flat.put(path, value);
        }
    }
}

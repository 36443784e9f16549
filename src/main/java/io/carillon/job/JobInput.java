package io.carillon.job;

import io.carillon.core.job.JobName;
import io.carillon.core.job.JobSpec;
import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job as its author wrote it.
 *
 * @param path where it stood in its request or file, for refusals
 * @param enabled null leaves a stored job as it is, and enables a new one
 * @param children each {@code name} or {@code group/name}
 * @param version if given, the stored job must still have it
 * @param scriptNote kept with the script's version, if the script is new
 */
public record JobInput(
        String path,
        String group,
        String name,
        @Nullable Boolean enabled,
        JobSpec spec,
        List<String> children,
        @Nullable Integer version,
        String scriptNote) {
    public static final int MAX_NAME = 255;
    public static final List<String> FIELDS = Stream.concat(
                    Stream.of("group", "name", "enabled", "children", "version", "scriptNote"), JobSpec.FIELDS.stream())
            .toList();
    private static final int MAX_CHILDREN = 1000;

    /** The caller checks for unknown fields. */
    public static JobInput read(Value job, ZoneId zone) {
        return new JobInput(
                job.path(),
                job.get("group").line(MAX_NAME),
                job.get("name").line(MAX_NAME),
                job.get("enabled").orNull(Value::bool),
                asStored(defaultZone -> JobSpec.read(job, defaultZone), zone),
                job.get("children").or(List.of(), v -> v.list(MAX_CHILDREN, child -> child.line(2 * MAX_NAME))),
                job.get("version").orNull(v -> v.integer(1, Integer.MAX_VALUE)),
                job.get("scriptNote").or("", v -> v.text(200)));
    }

    /**
     * Reads settings so that they equal their stored form. A schedule that needs no zone is stored without one and read
     * back in UTC; with another, every save would seem to change it and would restart its interval.
     */
    public static JobSpec asStored(Function<ZoneId, JobSpec> read, ZoneId zone) {
        JobSpec spec = read.apply(zone);
        return spec.schedule() == null || spec.schedule().ownZone() ? spec : read.apply(ZoneOffset.UTC);
    }

    public JobName.Key key() {
        return new JobName.Key(group, name);
    }

    public List<JobName.Key> childKeys() {
        return children.stream().map(child -> JobName.Key.parse(child, group)).toList();
    }

    public InvalidInput invalid(String field, String reason) {
        return new InvalidInput(field, reason).under(path);
    }
}

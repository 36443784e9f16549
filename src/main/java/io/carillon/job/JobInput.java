package io.carillon.job;

import static io.carillon.input.FieldType.BOOL;
import static io.carillon.input.FieldType.integer;
import static io.carillon.input.FieldType.line;
import static io.carillon.input.FieldType.text;

import io.carillon.core.job.JobName;
import io.carillon.core.job.JobSpec;
import io.carillon.input.Field;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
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

    /** What flows have too. */
    public static final Shape IDENTITY = new Shape("Identity");

    public static final Field<String> GROUP = IDENTITY.required("group", line(MAX_NAME), "");
    public static final Field<String> NAME = IDENTITY.required("name", line(MAX_NAME), "Unique in the group");
    public static final Field<Boolean> ENABLED =
            IDENTITY.optional("enabled", BOOL, "Leave it out to keep an operator's pause");
    public static final Field<Integer> VERSION =
            IDENTITY.optional("version", integer(1, Integer.MAX_VALUE), "If given, the stored one must still have it");

    public static final Shape SHAPE = new Shape("JobInput").including(IDENTITY, JobSpec.SHAPE);
    private static final Field<List<String>> CHILDREN = SHAPE.optional(
            "children",
            line(2 * MAX_NAME).list(1000),
            List.of(),
            "Each name or group/name; fired when the whole fire has succeeded");
    private static final Field<String> SCRIPT_NOTE =
            SHAPE.optional("scriptNote", text(200), "", "Labels a new version of the script");

    /** The caller checks for unknown fields. */
    public static JobInput read(Value job, ZoneId zone) {
        return new JobInput(
                job.path(),
                GROUP.from(job),
                NAME.from(job),
                ENABLED.orNull(job),
                asStored(defaultZone -> JobSpec.read(job, defaultZone), zone),
                CHILDREN.from(job),
                VERSION.orNull(job),
                SCRIPT_NOTE.from(job));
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
        return invalid(field, Phrase.verbatim(reason));
    }

    public InvalidInput invalid(String field, Phrase reason) {
        return new InvalidInput(field, reason).under(path);
    }
}

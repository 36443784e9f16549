package io.carillon.xxljob.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.core.job.JobSpec;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.xxljob.Descriptions;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.Imported.Oddity;
import io.carillon.xxljob.management.Adjustments;
import io.carillon.xxljob.management.JobFields;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the rows of {@code xxl_job_info}. */
final class OldJobs {
    /** What a field is set to when its value cannot be used. */
    private record Fallback(String field, String value, String remedy) {}

    private static final int RUNNING = 1;

    /** Set by hand on running jobs, to hide one group from an admin that goes on. Stopping would erase the next time. */
    private static final int HANDED_OVER = 2;

    /** The columns that hold settings, by the name that the same setting has in a request. */
    private static final Map<String, String> COLUMNS = Map.ofEntries(
            Map.entry("author", "author"),
            Map.entry("alarmEmail", "alarm_email"),
            Map.entry("jobCron", "job_cron"),
            Map.entry("scheduleType", "schedule_type"),
            Map.entry("scheduleConf", "schedule_conf"),
            Map.entry("misfireStrategy", "misfire_strategy"),
            Map.entry("executorRouteStrategy", "executor_route_strategy"),
            Map.entry("executorHandler", "executor_handler"),
            Map.entry("executorParam", "executor_param"),
            Map.entry("executorBlockStrategy", "executor_block_strategy"),
            Map.entry("executorTimeout", "executor_timeout"),
            Map.entry("executorFailRetryCount", "executor_fail_retry_count"),
            Map.entry("glueType", "glue_type"),
            Map.entry("glueSource", "glue_source"));

    private static final Fallback NO_SCHEDULE = new Fallback("scheduleType", "NONE", "imported without a schedule");
    private static final Map<String, Fallback> FALLBACKS = Map.of(
            "jobCron", NO_SCHEDULE,
            "scheduleType", NO_SCHEDULE,
            "scheduleConf", NO_SCHEDULE,
            "misfireStrategy", new Fallback("misfireStrategy", "DO_NOTHING", "misfires are skipped"),
            "executorRouteStrategy", new Fallback("executorRouteStrategy", "FIRST", "routed to the first executor"),
            "executorBlockStrategy", new Fallback("executorBlockStrategy", "SERIAL_EXECUTION", "its runs queue"),
            "executorHandler", new Fallback("executorHandler", "(none)", "its runs fail until it is given a handler"),
            "alarmEmail", new Fallback("alarmEmail", "", "imported without alarm addresses"));

    private final Set<Long> ids;
    private final ZoneId zone;
    private final Instant now;
    private final Consumer<Oddity> oddities;

    OldJobs(Set<Long> ids, ZoneId zone, Instant now, Consumer<Oddity> oddities) {
        this.ids = ids;
        this.zone = zone;
        this.now = now;
        this.oddities = oddities;
    }

    /** Whether an admin that is still up would go on firing the job. */
    static boolean isFiring(OldRow row) {
        return row.number("trigger_status") == RUNNING;
    }

    /** A job without a group could not be triggered, so it does not count as running. */
    Imported.Job read(OldRow row, @Nullable String group) {
        if (row.id() < 1 || row.id() > Integer.MAX_VALUE) {
            throw new InvalidInput("job " + row.id(), Phrase.of("xxljob.jobIdRange"));
        }
        if (group == null) {
            odd(row, "its group " + row.number("job_group") + " does not exist", "kept paused in " + OldGroups.ORPHANS);
        }
        Map<String, Untyped> form = new TreeMap<>();
        COLUMNS.forEach((field, column) -> {
            if (row.has(column)) {
                form.put(field, new Untyped(row.text(column)));
            }
        });
        String name = Descriptions.name(description(row));
        String home = group == null ? OldGroups.ORPHANS : group;
        List<Long> children = children(row);
        String definition =
                List.of(form, home, description(row), children, zone).toString();

        boolean running = group != null && (isFiring(row) || row.number("trigger_status") == HANDED_OVER);
        long next = row.number("trigger_next_time");
        Instant nextAt = running && next > 0 ? Instant.ofEpochMilli(next) : null;
        return new Imported.Job(
                row.id(),
                home,
                name,
                spec(row, form),
                children,
                row.text("add_time"),
                UUID.nameUUIDFromBytes(definition.getBytes(UTF_8)).toString(),
                running,
                nextAt);
    }

    private JobSpec spec(OldRow row, Map<String, Untyped> form) {
        var adjustments = new Adjustments(zone, now);
        try {
            JobSpec spec = JobFields.spec(Value.of(form), adjustments);
            adjustments
                    .made()
                    .forEach(made -> odd(
                            row,
                            COLUMNS.get(made.field()) + ": " + made.problem(),
                            made.remedy().toString()));
            return spec;
        } catch (InvalidInput e) {
            Fallback fallback = FALLBACKS.get(e.field());
            String column = COLUMNS.getOrDefault(e.field(), e.field());
            if (fallback == null || new Untyped(fallback.value()).equals(form.get(fallback.field()))) {
                throw new InvalidInput(subject(row), Phrase.of("xxljob.correctThere", column, e.reason()));
            }
            odd(row, column + ": " + e.reason(), fallback.remedy());
            form.put(fallback.field(), new Untyped(fallback.value()));
            return spec(row, form);
        }
    }

    private List<Long> children(OldRow row) {
        List<Long> children = new ArrayList<>();
        for (String child : JobFields.items(row.text("child_jobid"))) {
            if (!child.matches("\\d{1,10}") || !ids.contains(Long.valueOf(child))) {
                odd(row, "its child " + Words.quote(child) + " does not exist", "left out");
            } else if (!children.contains(Long.valueOf(child))) {
                children.add(Long.valueOf(child));
            }
        }
        return children;
    }

    private void odd(OldRow row, String problem, String remedy) {
        oddities.accept(new Oddity(subject(row), problem, remedy));
    }

    private static String subject(OldRow row) {
        return "job " + row.id() + " " + Words.quote(description(row));
    }

    private static String description(OldRow row) {
        return row.text(row.has("job_desc") ? "job_desc" : "name");
    }
}

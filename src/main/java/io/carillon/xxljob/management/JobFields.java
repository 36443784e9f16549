package io.carillon.xxljob.management;

import io.carillon.core.job.Action;
import io.carillon.core.job.AlertRules;
import io.carillon.core.job.JobSpec;
import io.carillon.core.job.Misfire;
import io.carillon.core.job.Overlap;
import io.carillon.core.job.Route;
import io.carillon.core.job.ShownSettings;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.job.JobInput;
import io.carillon.protocol.StockRun;
import io.carillon.schedule.Schedule;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates between a job's settings and XXL-JOB's fields for them. Refusals name XXL-JOB's field. */
public final class JobFields {
    private static final String BEAN = "BEAN";

    /** XXL-JOB retries at its next scan, 0 to 10 s later, however often the job has failed. */
    private static final String RETRY_WAIT = "5s";

    private static final int MAX_RETRIES = 1000;

    private final Value form;
    private final Map<String, Object> shown;
    private final Map<String, Object> job;

    private final Adjustments adjustments;

    private JobFields(Value form, Adjustments adjustments, Map<String, Object> shown, Map<String, Object> job) {
        this.form = form;
        this.adjustments = adjustments;
        this.shown = shown;
        this.job = new LinkedHashMap<>(job);
    }

    /** The settings of a new job, which then behaves as it would in XXL-JOB. */
    public static JobSpec spec(Value form, Adjustments adjustments) {
        var fields = new JobFields(
                form, adjustments, Map.of(), Map.of("overlapScope", "executor", "queueLimit", Overlap.MAX_QUEUE));
        fields.action();
        return fields.translate(null, false);
    }

    /**
     * The settings after an update. A field that comes back as it was shown changes nothing, so a script that reads a
     * job and writes it back keeps what XXL-JOB has no field for. As there, the GLUE fields are left alone, and a running job is
     * refused a cron that never fires.
     */
    static JobSpec updated(JobSpec spec, boolean running, Value form, Adjustments adjustments) {
        var fields = new JobFields(form, adjustments, of(spec), spec.toMap());
        if (spec.action() instanceof Action.Handler) {
            fields.job.put("handler", form.get("executorHandler").line(255));
        }
        return fields.translate(spec, running);
    }

    static Map<String, Object> of(JobSpec spec) {
        AlertRules alerts = spec.alerts();
        Duration timeout = spec.timeout();
        Action.Script script = spec.action() instanceof Action.Script text ? text : null;
        Map<String, Object> fields = new LinkedHashMap<>(ScheduleFields.of(spec.schedule()));
        fields.put("author", spec.owner());
        fields.put("alarmEmail", alerts == null || alerts.emails() == null ? "" : String.join(",", alerts.emails()));
        fields.put("misfireStrategy", Terms.misfire(spec.misfire().policy()));
        fields.put("executorRouteStrategy", Terms.route(spec.routing().route()));
        fields.put("executorHandler", spec.action() instanceof Action.Handler handler ? handler.name() : "");
        fields.put("executorParam", ShownSettings.param(spec));
        fields.put("executorBlockStrategy", Terms.block(spec.overlap().policy()));
        fields.put(
                "executorTimeout", timeout == null ? 0 : timeout.plusMillis(999).toSeconds());
        fields.put("executorFailRetryCount", spec.retry().max());
        fields.put("glueType", script == null ? BEAN : StockRun.glueType(Words.of(script.language())));
        fields.put("glueSource", script == null ? "" : script.source());
        return fields;
    }

    /** The items of a comma list. */
    public static List<String> items(String list) {
        return Arrays.stream(list.split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .distinct()
                .toList();
    }

    private JobSpec translate(@Nullable JobSpec before, boolean running) {
        job.put("owner", text("author", 200));
        job.put("param", text("executorParam", JobSpec.MAX_PARAM));
        schedule(before == null ? null : before.schedule(), running);
        policies();
        limits();
        if (changes("alarmEmail")) {
            alerts(before == null ? null : before.alerts());
        }
        return JobInput.asStored(defaultZone -> JobSpec.read(Value.of(job), defaultZone), adjustments.zone());
    }

    private void action() {
        Value type = form.get("glueType");
        if (type.line(50).equals(BEAN)) {
            job.put("handler", form.get("executorHandler").line(255));
            return;
        }
        String language = StockRun.language(type.line(50));
        if (language == null) {
            throw type.expected(Phrase.of("xxljob.glueType"));
        }
        job.put("script", script(language, form.get("glueSource")));
    }

    /** XXL-JOB lets a GLUE job be made first and written later. */
    static Map<String, Object> script(String language, Value source) {
        String text = source.or("", value -> value.text(Action.Script.MAX_SOURCE));
        String nothing = switch (Words.parse(Action.Language.class, language)) {
            case GROOVY, NODEJS -> "// empty\n";
            case PHP -> "<?php // empty\n";
            case SHELL, PYTHON, PYTHON2, POWERSHELL -> "# empty\n";
        };
        return Map.of("language", language, "source", text.isBlank() ? nothing : text);
    }

    private void schedule(@Nullable Schedule before, boolean running) {
        ScheduleFields given = ScheduleFields.read(form);
        if (!given.isShownFor(before)) {
            Schedule schedule = given.toSchedule(before, adjustments);
            put(
                    "schedule",
                    schedule == null
                                    || (!running
                                            && adjustments.dropsSpent(
                                                    given.conf().path(), schedule))
                            ? null
                            : schedule.toMap());
        }
    }

    private void policies() {
        if (changes("executorRouteStrategy")) {
            job.put("route", Terms.read(form.get("executorRouteStrategy"), Route.values(), Terms::route));
        }
        if (changes("executorBlockStrategy")) {
            job.put("overlap", Terms.read(form.get("executorBlockStrategy"), Overlap.Policy.values(), Terms::block));
        }
        // Before 2.3.0 there is no such field, and every misfire is skipped.
        if (!form.get("misfireStrategy").isPresent()) {
            job.putIfAbsent("misfire", "skip");
        } else if (changes("misfireStrategy")) {
            job.put("misfire", Terms.read(form.get("misfireStrategy"), Misfire.Policy.values(), Terms::misfire));
        }
    }

    private void limits() {
        if (changes("executorTimeout")) {
            int seconds = count("executorTimeout", (int) JobSpec.LONGEST.toSeconds());
            put("timeout", seconds == 0 ? null : seconds + "s");
        }
        if (changes("executorFailRetryCount")) {
            int retries = count("executorFailRetryCount", MAX_RETRIES);
            Map<Object, Object> retry = new LinkedHashMap<>(
                    job.get("retry") instanceof Map<?, ?> own
                            ? own
                            : Map.of("backoff", RETRY_WAIT, "maxBackoff", RETRY_WAIT));
            retry.put("max", retries);
            put("retry", retries == 0 ? null : retry);
        }
    }

    private void alerts(@Nullable AlertRules before) {
        List<String> emails = adjustments.emails("alarmEmail", text("alarmEmail", 20_000));
        Map<String, Object> alerts = new LinkedHashMap<>(before == null ? Map.of() : before.toMap());
        alerts.remove("emails");
        if (!emails.isEmpty()) {
            alerts.put("emails", emails);
        }
        try {
            AlertRules.read(Value.of(alerts));
        } catch (InvalidInput e) {
            throw form.get("alarmEmail").invalid(e.reason());
        }
        put("alerts", alerts.isEmpty() ? null : alerts);
    }

    /** XXL-JOB takes a blank or negative number as none. */
    private int count(String field, int max) {
        return text(field, 20).isBlank()
                ? 0
                : adjustments.atMost(
                        field, Math.max(0, form.get(field).integer(Integer.MIN_VALUE, Integer.MAX_VALUE)), max);
    }

    private String text(String field, int maxLength) {
        return form.get(field).or("", value -> value.text(maxLength));
    }

    private boolean changes(String field) {
        return !shown.containsKey(field)
                || !String.valueOf(shown.get(field))
                        .equals(Objects.toString(form.get(field).raw(), ""));
    }

    private void put(String setting, @Nullable Object value) {
        if (value == null) {
            job.remove(setting);
        } else {
            job.put(setting, value);
        }
    }
}

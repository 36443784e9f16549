package io.carillon.xxljob.management;

import io.carillon.core.fire.FireDetail;
import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobSpec;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.job.JobActions.Verb;
import io.carillon.job.JobInput;
import io.carillon.platform.auth.Principal;
import io.carillon.run.trigger.TriggerOrder;
import io.carillon.schedule.Schedule;
import io.carillon.xxljob.Descriptions;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.util.List;

/** {@code jobinfo} and {@code jobcode}. */
final class JobEndpoints {
    private static final int PREVIEWED = 5;
    private static final int MAX_NOTE = 200;
    private static final int MAX_CHILD_LIST = 10_000;

    private final ManagedServices services;
    private final NumberedJobs jobs;

    JobEndpoints(ManagedServices services) {
        this.services = services;
        this.jobs = new NumberedJobs(services);
    }

    Future<Numbered<JsonObject>> list(Principal who, Value form) {
        int status = Form.text(form, "triggerStatus").isEmpty() ? -1 : Form.number(form, "triggerStatus", -1, 1);
        var filter = new Numbered.Jobs(
                status < 0 ? null : status == 1,
                Form.text(form, "jobDesc"),
                Form.text(form, "executorHandler"),
                Form.text(form, "author"));
        return jobs.list(who, Form.groupFilter(form), filter, Form.window(form)).map(page -> page.map(Views::job));
    }

    Future<List<JsonObject>> ofGroup(Principal who, Value form) {
        int groupId = form.get("jobGroup").integer(1, Integer.MAX_VALUE);
        return jobs.list(who, groupId, new Numbered.Jobs(null, "", "", ""), new Numbered.Window(0, Form.LARGEST_PAGE))
                .map(page -> page.map(Views::job).items());
    }

    /** Gives the id as text, as XXL-JOB does. */
    Future<Adjusted> add(Principal who, Value form) {
        Adjustments adjustments = adjustments();
        return jobs.add(who, draft(form, JobFields.spec(form, adjustments)))
                .map(job -> new Adjusted(String.valueOf(job.id()), adjustments.made()));
    }

    Future<Adjusted> update(Principal who, Value form) {
        Adjustments adjustments = adjustments();
        return jobs.update(
                        who,
                        Form.id(form),
                        job -> draft(
                                form,
                                JobFields.updated(job.spec(), job.status() == Job.Status.ENABLED, form, adjustments)))
                .map(job -> new Adjusted(
                        null, adjustments.made().stream().distinct().toList()));
    }

    /** Refuses a job without a schedule, as XXL-JOB does: its caller expects it to fire. */
    Future<Void> start(Principal who, Value form) {
        return services.backend()
                .database()
                .session(tx -> services.jobs().queries().find(tx, who, JobKind.JOB, Form.id(form)))
                .compose(job -> job.spec().schedule() == null
                        ? Future.failedFuture(Refusal.conflict(Phrase.of("xxljob.nothingToStart", job.id())))
                        : apply(who, Verb.RESUME, form));
    }

    Future<Void> stop(Principal who, Value form) {
        return apply(who, Verb.PAUSE, form);
    }

    /** Removing what is not there succeeds. */
    Future<Void> remove(Principal who, Value form) {
        return apply(who, Verb.DELETE, form).recover(JobEndpoints::unlessMissing);
    }

    static Future<Void> unlessMissing(Throwable failure) {
        return failure instanceof Refusal refusal && refusal.kind() == Refusal.Kind.NOT_FOUND
                ? Future.succeededFuture()
                : Future.failedFuture(failure);
    }

    /** A missing parameter is an empty one, and not the job's own. */
    Future<Void> trigger(Principal who, Value form) {
        List<String> addresses = GroupFields.addresses(form.get("addressList"));
        if (addresses.size() > 1) {
            throw form.get("addressList").invalid(Phrase.of("xxljob.oneAddress", addresses.size()));
        }
        var detail = FireDetail.manual(
                form.get("executorParam").or("", param -> param.text(JobSpec.MAX_PARAM)),
                addresses.isEmpty() ? null : addresses.get(0),
                who.name());
        return services.jobs()
                .triggers()
                .submit(new TriggerOrder(who, JobKind.JOB, Form.id(form), detail, null, null))
                .mapEmpty();
    }

    Future<List<String>> nextTimes(Value form) {
        Schedule schedule = ScheduleFields.read(form).toSchedule(null, adjustments());
        if (schedule == null) {
            return Future.succeededFuture(List.of());
        }
        return services.jobs()
                .queries()
                .timetable(schedule, services.backend().now())
                .map(timetable -> timetable.preview(services.backend().now(), PREVIEWED))
                .map(instants -> instants.stream()
                        .map(instant -> Views.WALL_TIME.format(
                                instant.atZone(services.backend().zone())))
                        .toList());
    }

    Future<Void> saveCode(Principal who, Value form) {
        long id = Form.id(form);
        return services.backend()
                .change(
                        who,
                        work -> services.jobs()
                                .queries()
                                .find(work.tx(), who, JobKind.JOB, id)
                                .compose(job ->
                                        services.jobs().scripts().replace(work, id, script(job, form), note(form))))
                .mapEmpty();
    }

    private Adjustments adjustments() {
        return new Adjustments(services.backend().zone(), services.backend().now());
    }

    private Future<Void> apply(Principal who, Verb verb, Value form) {
        List<Long> ids = List.of((long) Form.id(form));
        return services.backend()
                .change(who, work -> services.jobs().actions().apply(work, JobKind.JOB, verb, ids))
                .mapEmpty();
    }

    private static Action.Script script(Job job, Value form) {
        if (!(job.spec().action() instanceof Action.Script before)) {
            throw new InvalidInput("id", Phrase.of("xxljob.beanHasNoCode", job.id()));
        }
        Value source = form.get("glueSource");
        if (!source.isPresent()) {
            throw source.expected(Phrase.of("xxljob.theScript"));
        }
        return Action.Script.read(Value.of(JobFields.script(Words.of(before.language()), source)));
    }

    private static NumberedJobs.Draft draft(Value form, JobSpec spec) {
        Value children = form.get("childJobId");
        return new NumberedJobs.Draft(
                form.get("jobGroup").integer(1, Integer.MAX_VALUE),
                description(form.get("jobDesc")),
                spec,
                JobFields.items(children.or("", list -> list.text(MAX_CHILD_LIST))).stream()
                        .map(id -> new Value(children.path(), new Untyped(id)).number(1, Integer.MAX_VALUE))
                        .toList(),
                Form.number(form, "triggerStatus", 0, 1) == 1,
                note(form));
    }

    /** A name is one line, so tabs and line breaks become spaces. */
    private static String description(Value given) {
        return given.isPresent() && !given.text(JobInput.MAX_NAME).isBlank()
                ? Descriptions.name(given.text(JobInput.MAX_NAME))
                : given.line(JobInput.MAX_NAME);
    }

    private static String note(Value form) {
        return form.get("glueRemark").or("", remark -> remark.text(MAX_NOTE));
    }
}

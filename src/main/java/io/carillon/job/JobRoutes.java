package io.carillon.job;

import static io.carillon.input.FieldType.ID;
import static io.carillon.input.FieldType.INSTANT;
import static io.carillon.input.FieldType.integer;

import io.carillon.core.Backend;
import io.carillon.core.job.JobKind;
import io.carillon.core.run.Period;
import io.carillon.input.Field;
import io.carillon.input.Shape;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.carillon.run.trigger.TriggerOrder;
import io.carillon.schedule.Schedule;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Saving, reading, pausing and deleting jobs. */
public record JobRoutes(Backend backend, JobServices jobServices) {
    static final String ALL = "/api/v1/jobs";
    public static final String ONE = ALL + "/{id}";
    private static final int MANY_JOBS_BYTES = 32 << 20;
    private static final int ONE_JOB_BYTES = 4 << 20;

    private static final Shape PREVIEW = new Shape("PreviewRequest");
    private static final Field<Schedule> SCHEDULE = PREVIEW.required("schedule", Schedule.TYPE, "");
    private static final Field<Instant> AFTER = PREVIEW.optional("after", INSTANT, "By default now");
    private static final Field<Integer> COUNT = PREVIEW.optional("count", integer(1, Paging.MAX_LIMIT), 5, "");
    private static final Field<Long> JOB_ID = PREVIEW.optional(
            "jobId", ID, "The job or flow that is to get the schedule, whose id decides its share of the jitter");

    public List<Endpoint> endpoints() {
        return new StatusRoutes(backend, jobServices.actions(), JobKind.JOB, ONE, this::get)
                .after(
                        Endpoint.get(ALL, Permission.VIEWER, this::list)
                                .taking(JobFilter.FIELDS)
                                .taking(Paging.FIELDS)
                                .taking("recent"),
                        Endpoint.post(ALL, Permission.EDITOR, this::create)
                                .withBody(JobJson.SHAPE)
                                .withBodyLimit(MANY_JOBS_BYTES),
                        Endpoint.post(ALL + "/batch", Permission.EDITOR, this::createAll)
                                .withListBody(JobJson.SHAPE, JobSaver.MAX_JOBS)
                                .withBodyLimit(MANY_JOBS_BYTES),
                        Endpoint.post(
                                        ALL + "/bulk",
                                        Permission.OPERATOR,
                                        new BulkCalls(backend, jobServices.actions())::answer)
                                .withBody(BulkCalls.SHAPE),
                        Endpoint.get(ONE, Permission.VIEWER, this::get).taking("recent"),
                        Endpoint.put(ONE, Permission.EDITOR, this::replace)
                                .withBody(JobJson.SHAPE)
                                .withBodyLimit(ONE_JOB_BYTES),
                        Endpoint.post(
                                        ONE + "/trigger",
                                        Permission.OPERATOR,
                                        call -> call.json(body -> TriggerOrder.read(call, body))
                                                .compose(jobServices.triggers()::submit)
                                                .map(Response::accepted))
                                .withBody(TriggerOrder.SHAPE),
                        Endpoint.get(ONE + "/hours", Permission.VIEWER, this::hours)
                                .taking("from", "to"),
                        Endpoint.delete(ONE + "/history", Permission.EDITOR, this::deleteHistory)
                                .taking("before"),
                        Endpoint.get(
                                ONE + "/scripts",
                                Permission.VIEWER,
                                call -> jobServices
                                        .scripts()
                                        .list(call.who(), call.id())
                                        .map(all -> Response.ok(Page.whole(all)))),
                        Endpoint.get(
                                ONE + "/scripts/{version}",
                                Permission.VIEWER,
                                call -> jobServices
                                        .scripts()
                                        .get(call.who(), call.id(), version(call))
                                        .map(Response::ok)),
                        Endpoint.post(
                                ONE + "/scripts/{version}/restore",
                                Permission.EDITOR,
                                call -> backend.change(
                                                call.who(),
                                                work -> jobServices
                                                        .scripts()
                                                        .restore(work, call.id(), version(call), call.locale()))
                                        .compose(job -> get(call))),
                        Endpoint.post("/api/v1/schedules/preview", Permission.SIGNED_IN, this::preview)
                                .withBody(PREVIEW));
    }

    private Future<Response> list(Call call) {
        JobJson json = json(call);
        return jobServices
                .queries()
                .list(call.who(), JobKind.JOB, JobFilter.read(call.query()), call.paging(), recent(call))
                .compose(page -> call.offLoop(() -> Response.ok(page.map(json::show))));
    }

    private Future<Response> get(Call call) {
        return jobServices
                .queries()
                .get(call.who(), JobKind.JOB, call.id(), recent(call))
                .compose(view -> withWarnings(call, List.of(view)))
                .map(shown -> Response.ok(shown.get(0)));
    }

    private Future<Response> create(Call call) {

        JobJson json = json(call);
        return call.oneOrMany(JobSaver.MAX_JOBS, json::read)
                .compose(request -> save(
                                call,
                                request.items().stream().map(JobSave::create).toList())
                        .compose(views -> withWarnings(call, views))
                        .compose(shown -> call.offLoop(() -> Response.created(request.many() ? shown : shown.get(0)))));
    }

    /** The same as an array given to {@link #create}, for generated clients, which have one type for each body. */
    private Future<Response> createAll(Call call) {
        JobJson json = json(call);
        return call.json(body -> body.list(JobSaver.MAX_JOBS, json::read))
                .compose(jobs -> save(call, jobs.stream().map(JobSave::create).toList()))
                .compose(views -> call.offLoop(
                        () -> Response.created(views.stream().map(json::show).toList())));
    }

    private Future<Response> replace(Call call) {
        JobJson json = json(call);
        return call.json(json::read)
                .compose(input -> save(call, List.of(JobSave.replace(call.id(), input))))
                .compose(saved -> get(call));
    }

    private Future<List<Map<String, Object>>> withWarnings(Call call, List<JobView> views) {
        JobJson json = json(call);
        return backend.database()
                .session(tx ->
                        JobWarnings.of(tx, views.stream().map(JobView::job).toList()))
                .compose(warnings -> call.offLoop(() -> views.stream()
                        .map(view -> {
                            Map<String, Object> shown = json.show(view);
                            shown.put("warning", warnings.get(view.job().id()));
                            return shown;
                        })
                        .toList()));
    }

    private Future<List<JobView>> save(Call call, List<JobSave> saves) {
        return backend.change(
                call.who(),
                work -> jobServices
                        .saver()
                        .save(work, saves)
                        .compose(jobs -> jobServices.queries().views(work, jobs)));
    }

    private Future<Response> hours(Call call) {
        return jobServices
                .queries()
                .hours(call.who(), JobKind.JOB, call.id(), Period.read(call.query(), backend.now(), Duration.ofDays(1)))
                .map(hours -> Response.ok(Page.whole(hours)));
    }

    /** An empty {@code before}, as from an unset shell variable, must not pass for none and delete everything. */
    private Future<Response> deleteHistory(Call call) {
        Instant before = call.context().queryParams().contains("before")
                ? call.query().get("before").instant()
                : backend.now();
        return jobServices
                .actions()
                .deleteHistory(call.who(), call.id(), before)
                .map(deleted -> Response.ok(Map.of("deleted", deleted)));
    }

    private Future<Response> preview(Call call) {
        record Preview(Schedule schedule, Instant after, int count, long jobId) {}
        return call.json(body -> new Preview(
                        Schedule.read(SCHEDULE.in(body), backend.zone()),
                        AFTER.or(body, backend.now()),
                        COUNT.from(body),
                        JOB_ID.or(body, 0L)))
                .compose(asked -> jobServices
                        .queries()
                        .timetable(call.who(), asked.jobId(), asked.schedule(), asked.after())
                        .map(timetable -> {
                            List<Instant> next = timetable.preview(asked.after(), asked.count());
                            return Response.ok(Map.of(
                                    "next",
                                    next,
                                    "beyondCalendar",
                                    next.stream()
                                            .filter(timetable::isBeyondCalendar)
                                            .toList(),
                                    "description",
                                    asked.schedule().describe(call.locale()),
                                    "zone",
                                    asked.schedule().zone().getId()));
                        }));
    }

    private JobJson json(Call call) {
        return new JobJson(backend.zone(), call.locale());
    }

    public static int recent(Call call) {
        return call.query().get("recent").or(0, v -> v.integer(0, JobQueries.MAX_RECENT_RUNS));
    }

    private static long version(Call call) {
        return call.path("version").number(0, Long.MAX_VALUE);
    }
}

package io.carillon.calendar;

import io.carillon.calendar.file.CalendarFile;
import io.carillon.core.Backend;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.NamedCalendar;
import io.carillon.input.Value;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.carillon.schedule.calendar.WorkCalendar;
import io.vertx.core.Future;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Saving, reading and deleting calendars, and loading files into them. */
public record CalendarRoutes(Backend backend, Calendars calendars) {
    private static final String ALL = "/api/v1/calendars";
    private static final String ONE = ALL + "/{name}";
    private static final int FILE_BYTES = 12 << 20;

    /** What a reply adds is passed over, so that it can be sent back. */
    private static final List<String> ACCEPTED = Stream.concat(
                    NamedCalendar.FIELDS.stream(), Stream.of("updatedAt", "usedBy"))
            .toList();

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(ALL, Permission.VIEWER, this::list).taking(Paging.FIELDS),
                Endpoint.post(ALL, Permission.EDITOR, this::create).withBody(),
                Endpoint.get(ONE, Permission.VIEWER, call -> get(call, name(call), 200)),
                Endpoint.put(ONE, Permission.EDITOR, this::put).withBody(),
                Endpoint.delete(
                        ONE,
                        Permission.EDITOR,
                        call -> backend.change(call.who(), work -> calendars.delete(work, name(call)))
                                .map(Response.noContent())),
                Endpoint.get(ONE + "/years/{year}", Permission.VIEWER, this::year),
                Endpoint.post(ONE + "/import", Permission.EDITOR, this::load)
                        .taking("mode", "dryRun")
                        .withBodyLimit(FILE_BYTES));
    }

    private Future<Response> list(Call call) {
        return calendars
                .list(call.paging())
                .compose(page -> call.offLoop(() -> Response.ok(page.map(CalendarRoutes::show))));
    }

    private Future<Response> get(Call call, String name, int status) {
        record User(long id, JobKind kind, String group, String name) {}
        return calendars.get(call.who(), name).map(view -> {
            Map<String, Object> shown = show(view);
            shown.put(
                    "usedBy",
                    view.usedBy().stream()
                            .map(user -> new User(
                                    user.name().id(),
                                    user.kind(),
                                    user.name().group(),
                                    user.name().name()))
                            .toList());
            return Response.json(status, shown);
        });
    }

    private Future<Response> create(Call call) {
        return call.json(body -> NamedCalendar.read(body.object(ACCEPTED)))
                .compose(calendar -> backend.change(call.who(), work -> calendars.create(work, calendar))
                        .compose(created -> get(call, calendar.name(), 201)));
    }

    private Future<Response> put(Call call) {
        String name = name(call);
        return call.json(body -> {
                    Value given = body.object(ACCEPTED).get("name");
                    if (!given.or(name, NamedCalendar::name).equals(name)) {
                        throw given.invalid("a calendar cannot be renamed; create another, and move its users to that");
                    }
                    return new NamedCalendar(name, WorkCalendar.read(body));
                })
                .compose(calendar -> backend.change(call.who(), work -> calendars.put(work, calendar)))
                .compose(changed -> get(call, name, 200));
    }

    private Future<Response> year(Call call) {
        int year = call.path("year").integer(1, 9999);
        return calendars
                .get(call.who(), name(call))
                .map(view -> Response.ok(Map.of(
                        "name",
                        view.calendar().name(),
                        "year",
                        year,
                        "days",
                        view.calendar().year(year))));
    }

    /** Even a small file may hold rules that take long to follow, so none is read on the event loop. */
    private Future<Response> load(Call call) {
        String name = name(call);
        CalendarImport.Mode mode =
                call.query().get("mode").or(CalendarImport.Mode.ADD, v -> v.choice(CalendarImport.Mode.class));
        boolean dryRun = call.flag("dryRun");
        return call.bodyOffLoop(
                        bytes -> new CalendarImport(CalendarFile.read(bytes.toString(StandardCharsets.UTF_8)), mode))
                .compose(dates -> dryRun
                        ? calendars.rehearse(name, dates).map(calendar -> Response.ok(calendar.toMap()))
                        : backend.change(call.who(), work -> calendars.load(work, name, dates))
                                .compose(changed -> get(call, name, 200)));
    }

    private static Map<String, Object> show(CalendarView view) {
        Map<String, Object> shown = view.calendar().toMap();
        shown.put("updatedAt", view.updatedAt());
        return shown;
    }

    private static String name(Call call) {
        return NamedCalendar.name(call.path("name"));
    }
}

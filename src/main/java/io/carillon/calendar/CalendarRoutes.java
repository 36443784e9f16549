package io.carillon.calendar;

import io.carillon.calendar.file.CalendarFile;
import io.carillon.calendar.file.ImportOptions;
import io.carillon.calendar.file.ImportQuestion;
import io.carillon.core.Backend;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.NamedCalendar;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Problems;
import io.carillon.platform.http.Response;
import io.carillon.schedule.calendar.WorkCalendar;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Saving, reading and deleting calendars, and loading files into them. */
public record CalendarRoutes(Backend backend, Calendars calendars) {
    private static final String ALL = "/api/v1/calendars";
    private static final String ONE = ALL + "/{name}";
    public static final int FILE_BYTES = 12 << 20;

    /** What a reply adds is passed over, so that it can be sent back. */
    private static final Shape SAVED = new Shape("Calendar")
            .including(NamedCalendar.SHAPE)
            .passingOver(List.of("updatedAt", "usedBy", "mayEditUsers", "knownThrough", "imported"));

    private static final Field<String> NAME = SAVED.optional(
            "name", FieldType.text(NamedCalendar.MAX_NAME, NamedCalendar::name), "Required unless the path gives it");
    private static final Field<Integer> VERSION = SAVED.optional(
            "version",
            FieldType.integer(0, Integer.MAX_VALUE),
            "The save is refused with 409 if the calendar has another by now");
    private static final List<String> IMPORT_OPTIONS = Stream.concat(
                    Stream.of("mode", "dryRun", "version"), ImportOptions.FIELDS.stream())
            .toList();

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(ALL, Permission.VIEWER, this::list).taking(Paging.FIELDS),
                Endpoint.post(ALL, Permission.EDITOR, this::create).withBody(SAVED),
                Endpoint.get(ONE, Permission.VIEWER, call -> get(call, name(call), 200)),
                Endpoint.put(ONE, Permission.EDITOR, this::put).withBody(SAVED),
                Endpoint.delete(
                        ONE,
                        Permission.EDITOR,
                        call -> backend.change(call.who(), work -> calendars.delete(work, name(call)))
                                .map(Response.noContent())),
                Endpoint.get(ONE + "/years/{year}", Permission.VIEWER, this::year),
                Endpoint.post(ONE + "/import", Permission.EDITOR, this::load)
                        .taking(IMPORT_OPTIONS)
                        .withBodyLimit(FILE_BYTES));
    }

    private Future<Response> list(Call call) {
        return calendars
                .list(call.paging())
                .compose(page -> call.offLoop(() -> Response.ok(page.map(CalendarRoutes::show))));
    }

    private Future<Response> get(Call call, String name, int status) {
        return withUsers(call, name).map(shown -> Response.json(status, shown));
    }

    private Future<Map<String, Object>> withUsers(Call call, String name) {
        record User(long id, JobKind kind, String group, String name) {}
        return calendars.get(call.who(), name).map(view -> {
            Map<String, Object> shown = show(view);
            shown.put("mayEditUsers", view.mayEditUsers());
            shown.put(
                    "usedBy",
                    view.usedBy().stream()
                            .map(user -> new User(
                                    user.name().id(),
                                    user.kind(),
                                    user.name().group(),
                                    user.name().name()))
                            .toList());
            return shown;
        });
    }

    private Future<Response> create(Call call) {
        return call.json(body -> NamedCalendar.read(SAVED.check(body)))
                .compose(calendar -> backend.change(call.who(), work -> calendars.create(work, calendar))
                        .compose(created -> get(call, calendar.name(), 201)));
    }

    private Future<Response> put(Call call) {
        record Save(NamedCalendar calendar, @Nullable Integer version) {}
        String name = name(call);
        return call.json(body -> {
                    if (!NAME.or(SAVED.check(body), name).equals(name)) {
                        throw NAME.in(body).invalid(Phrase.of("calendar.noRename"));
                    }
                    return new Save(new NamedCalendar(name, WorkCalendar.read(body)), VERSION.orNull(body));
                })
                .compose(save ->
                        backend.change(call.who(), work -> calendars.put(work, save.calendar(), save.version())))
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
        Integer version = VERSION.orNull(call.query());
        ImportOptions options = ImportOptions.read(call.query());
        return call.bodyOffLoop(bytes -> new CalendarImport(CalendarFile.read(bytes.getBytes(), options), mode))
                .compose(dates -> dryRun
                        ? rehearse(call, name, dates)
                        : backend.change(call.who(), work -> calendars.load(work, name, version, dates))
                                .compose(effect -> withUsers(call, name).map(shown -> imported(shown, effect))))
                .recover(failure -> failure instanceof ImportQuestion question
                        ? Future.succeededFuture(Problems.of(question.refusal(), Map.of("choices", question.choices())))
                        : Future.failedFuture(failure));
    }

    private Future<Response> rehearse(Call call, String name, CalendarImport dates) {
        return calendars
                .find(name)
                .compose(found -> call.offLoop(() -> {
                    WorkCalendar before = Calendars.days(found);
                    WorkCalendar after = dates.applyTo(before);
                    Map<String, Object> shown = show(
                            new NamedCalendar(name, after),
                            found.map(CalendarView::version).orElse(0));
                    return imported(shown, dates.effect(before, after));
                }));
    }

    private static Response imported(Map<String, Object> calendar, CalendarImport.Effect effect) {
        calendar.put("imported", effect);
        return Response.ok(calendar);
    }

    private static Map<String, Object> show(CalendarView view) {
        Map<String, Object> shown = show(view.calendar(), view.version());
        shown.put("updatedAt", view.updatedAt());
        return shown;
    }

    private static Map<String, Object> show(NamedCalendar calendar, int version) {
        Map<String, Object> shown = calendar.toMap();
        shown.compute("knownThrough", (field, absent) -> calendar.days().knownThrough());
        shown.put("version", version);
        return shown;
    }

    private static String name(Call call) {
        return NamedCalendar.name(call.path("name"));
    }
}

package io.carillon.alert.channel;

import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Alert channels. */
public record AlertChannelRoutes(AlertChannels channels) {
    private static final String ALL = "/api/v1/alert-channels";
    private static final String ONE = ALL + "/{name}";

    /** What a reply adds to the settings. They are passed over, so that a reply can be sent back. */
    private static final List<String> SHOWN =
            List.of("version", "origin", "signed", "failing", "pending", "lastSentAt", "lastFailureAt", "lastFailure");

    private record TestResult(boolean delivered, @Nullable String error) {}

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(ALL, Permission.EDITOR, this::list),
                Endpoint.post(ALL, Permission.ADMINISTRATOR, this::create).withBody(),
                Endpoint.get(
                        ONE,
                        Permission.ADMINISTRATOR,
                        call -> channels.get(call.who(), name(call)).map(status -> Response.ok(show(call, status)))),
                Endpoint.put(ONE, Permission.ADMINISTRATOR, this::update).withBody(),
                Endpoint.delete(
                        ONE,
                        Permission.ADMINISTRATOR,
                        call -> channels.delete(call.who(), name(call)).map(Response.noContent())),
                Endpoint.post(ONE + "/test", Permission.ADMINISTRATOR, this::test)
                        .withBody());
    }

    private Future<Response> list(Call call) {
        return channels.list(call.who())
                .map(all -> Response.ok(Page.whole(all)
                        .map(status -> call.who().administrator()
                                ? show(call, status)
                                : Map.of(
                                        "name",
                                        status.channel().name(),
                                        "type",
                                        status.channel().type(),
                                        "failing",
                                        status.isFailing()))));
    }

    private Future<Response> create(Call call) {
        return call.json(AlertChannelRoutes::settings)
                .compose(settings -> channels.create(call.who(), settings))
                .map(status -> Response.created(show(call, status)));
    }

    private Future<Response> update(Call call) {
        return call.json(body -> body)
                .compose(body -> channels.update(
                        call.who(),
                        name(call),
                        settings(body),
                        body.get("version").orNull(v -> v.integer(1, Integer.MAX_VALUE))))
                .map(status -> Response.ok(show(call, status)));
    }

    private Future<Response> test(Call call) {
        return call.json(body -> body.object("to").get("to"))
                .compose(to -> channels.test(call.who(), name(call), to.orNull(ChannelTarget.Mail::addresses)))
                .map(failure -> Response.ok(new TestResult(
                        failure.isEmpty(),
                        failure.map(reason -> reason.in(call.locale())).orElse(null))));
    }

    private static Value settings(Value body) {
        Map<String, Value> fields = body.map(100, field -> field);
        Map<String, @Nullable Object> settings = new LinkedHashMap<>();
        fields.keySet().removeAll(SHOWN);
        fields.forEach((name, field) -> settings.put(name, field.raw()));
        return Value.of(settings);
    }

    private static String name(Call call) {
        return call.path("name").text(255);
    }

    private static Map<String, @Nullable Object> show(Call call, AlertChannel.Status status) {
        Phrase failure = status.lastFailure();
        Map<String, @Nullable Object> shown =
                new LinkedHashMap<>(status.channel().shown());
        shown.put("failing", status.isFailing());
        shown.put("pending", status.pending());
        shown.put("lastSentAt", status.lastSentAt());
        shown.put("lastFailureAt", status.lastFailureAt());
        shown.put("lastFailure", failure == null ? null : failure.in(call.locale()));
        shown.put("version", status.version());
        return shown;
    }
}

package io.carillon.alert.channel;

import static io.carillon.input.FieldType.integer;

import io.carillon.input.Field;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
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
            List.of("origin", "signed", "failing", "pending", "lastSentAt", "lastFailureAt", "lastFailure");

    private static final Shape CHANNEL = new Shape("AlertChannel")
            .including(AlertChannel.SHAPE, ChannelTarget.Hook.SHAPE, ChannelTarget.Mail.SHAPE)
            .passingOver(SHOWN);
    private static final Field<Integer> VERSION = CHANNEL.optional(
            "version", integer(1, Integer.MAX_VALUE), "If given, the stored channel must still have it");

    private static final Shape TEST = new Shape("ChannelTest");
    private static final Field<List<String>> TO =
            TEST.optional("to", ChannelTarget.Mail.ADDRESSES, "For email, in place of the channel's own addresses");

    private record TestResult(boolean delivered, @Nullable String error) {}

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(ALL, Permission.EDITOR, this::list),
                Endpoint.post(ALL, Permission.ADMINISTRATOR, this::create).withBody(CHANNEL),
                Endpoint.get(
                        ONE,
                        Permission.ADMINISTRATOR,
                        call -> channels.get(call.who(), name(call)).map(status -> Response.ok(show(call, status)))),
                Endpoint.put(ONE, Permission.ADMINISTRATOR, this::update).withBody(CHANNEL),
                Endpoint.delete(
                        ONE,
                        Permission.ADMINISTRATOR,
                        call -> channels.delete(call.who(), name(call)).map(Response.noContent())),
                Endpoint.post(ONE + "/test", Permission.ADMINISTRATOR, this::test)
                        .withBody(TEST));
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
                .compose(body -> channels.update(call.who(), name(call), settings(body), VERSION.orNull(body)))
                .map(status -> Response.ok(show(call, status)));
    }

    private Future<Response> test(Call call) {
        return call.json(body -> body)
                .compose(body -> channels.test(call.who(), name(call), TO.orNull(body)))
                .map(failure -> Response.ok(new TestResult(
                        failure.isEmpty(),
                        failure.map(reason -> reason.in(call.locale())).orElse(null))));
    }

    private static Value settings(Value body) {
        Map<String, Value> fields = body.map(100, field -> field);
        Map<String, @Nullable Object> settings = new LinkedHashMap<>();
        fields.keySet().removeAll(SHOWN);
        fields.remove(VERSION.name());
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

package io.carillon.alert;

import io.carillon.alert.channel.Headlines;
import io.carillon.core.job.AlertRules;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Alerts, and the messages sent about them. */
public record AlertRoutes(Alerts alerts) {
    private static final String ALL = "/api/v1/alerts";

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(ALL, Permission.SIGNED_IN, this::list)
                        .taking(Paging.FIELDS)
                        .taking("state", "group", "job", "kind"),
                Endpoint.get(ALL + "/{id}", Permission.VIEWER, this::get),
                Endpoint.post(
                        ALL + "/{id}/resolve",
                        Permission.OPERATOR,
                        call -> alerts.resolve(call.who(), call.id())
                                .map(alert -> Response.ok(alert.toMap(call.locale())))),
                Endpoint.get("/api/v1/alert-deliveries", Permission.ADMINISTRATOR, this::deliveries)
                        .taking(Paging.FIELDS)
                        .taking("channel", "state"));
    }

    private Future<Response> list(Call call) {
        Value query = call.query();
        Alert.Filter filter = new Alert.Filter(
                query.get("group").orNull(v -> v.text(255)),
                query.get("job").orNull(v -> v.number(1, Long.MAX_VALUE)),
                query.get("state").orNull(v -> v.choice(Alert.State.class)),
                query.get("kind").orNull(v -> v.choice(AlertRules.Event.class)));
        return alerts.list(call.who(), filter, call.paging())
                .map(page -> Response.ok(page.map(alert -> alert.toMap(call.locale()))));
    }

    private Future<Response> get(Call call) {
        return alerts.get(call.who(), call.id()).map(detail -> {
            Map<String, @Nullable Object> shown = detail.alert().toMap(call.locale());
            shown.put(
                    "deliveries",
                    detail.deliveries().stream()
                            .map(delivery -> progress(delivery, call.locale()))
                            .toList());
            return Response.ok(shown);
        });
    }

    private Future<Response> deliveries(Call call) {
        return alerts.deliveries(
                        call.who(),
                        call.query().get("channel").orNull(v -> v.text(255)),
                        call.query().get("state").orNull(v -> v.choice(AlertDelivery.State.class)),
                        call.paging())
                .map(page -> Response.ok(page.map(delivery -> {
                    Map<String, @Nullable Object> shown = progress(delivery, call.locale());
                    shown.put(
                            "title",
                            Headlines.of(delivery.news(), delivery.total()).in(call.locale()));
                    shown.put("alerts", delivery.total());
                    return shown;
                })));
    }

    /** Nothing of what the message says, which may concern other groups. */
    private static Map<String, @Nullable Object> progress(AlertDelivery delivery, Locale language) {
        Phrase error = delivery.error();
        String recipient = delivery.destination().recipient();
        Map<String, @Nullable Object> shown = new LinkedHashMap<>();
        shown.put("id", delivery.id());
        shown.put("channel", delivery.destination().channel());
        shown.put("recipient", recipient.isEmpty() ? null : recipient);
        shown.put("state", delivery.state());
        shown.put("attempts", delivery.attempts());
        shown.put("error", error == null ? null : error.in(language));
        shown.put("createdAt", delivery.createdAt());
        shown.put(
                "retryAt",
                delivery.state() == AlertDelivery.State.PENDING && delivery.error() != null ? delivery.nextAt() : null);
        shown.put("endedAt", delivery.endedAt());
        return shown;
    }
}

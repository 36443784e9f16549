package io.carillon.cli.client;

import io.carillon.client.ApiRequest;
import io.carillon.client.CarillonClient;
import io.carillon.client.CarillonException;
import io.carillon.platform.host.CannotStart;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** A node's API. Paths are under {@code /api/v1/}. Its failures end the command. */
final class Api {

    static final Duration PATIENCE = Duration.ofMinutes(2);
    /** The changes that take an idempotency key, or that do no harm when they are repeated. */
    private static final Pattern RESENDABLE =
            Pattern.compile("apply\\?.*|.*/(trigger|rerun|backfill|pause|resume|events|tasks|hold)|cluster/release");

    private static final int PAGE = 1000;

    private final CarillonClient client;

    Api(CarillonClient client) {
        this.client = client;
    }

    /** Names and values in turn. Those with a null value are left out. */
    static Map<String, Object> fields(@Nullable Object... pairs) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            Object value = pairs[i + 1];
            if (value != null) {
                fields.put(String.valueOf(pairs[i]), value);
            }
        }
        return fields;
    }

    static String segment(Object value) {
        return explained(() -> ApiRequest.segment(value));
    }

    /** A list becomes a repeated parameter. */
    static String query(Map<String, Object> parameters) {
        List<String> parts = new ArrayList<>();
        parameters.forEach((name, given) -> {
            for (Object value : given instanceof List<?> several ? several : List.of(given)) {
                if (value.toString().isBlank()) {
                    // The node takes an empty filter for none, which an unset shell variable never means.
                    throw new Failure(Exit.BAD_INPUT, name + ": must not be blank");
                }
                parts.add(name + "=" + ApiRequest.escape(value));
            }
        });
        return "?" + String.join("&", parts);
    }

    Item get(String path) {
        return send(ApiRequest.get(path));
    }

    byte[] bytes(String path) {
        try (InputStream reply = open(path, Map.of(), PATIENCE)) {
            return reply.readAllBytes();
        } catch (IOException e) {
            throw broken(e);
        }
    }

    /** Reads as many pages as it takes, and gives them as one. */
    Item list(String path, Map<String, Object> filters, int limit) {
        if (limit < 1) {
            throw new Failure(Exit.BAD_INPUT, "--limit: expected at least 1; got " + limit);
        }
        List<Object> items = new ArrayList<>();
        Object next = null;
        do {
            Map<String, Object> parameters = fields("limit", Math.min(PAGE, limit - items.size()), "cursor", next);
            parameters.putAll(filters);
            Item page = get(path + query(parameters));
            items.addAll(page.list("items"));
            next = page.fields().get("next");
        } while (next != null && items.size() < limit);
        Map<String, @Nullable Object> all = new LinkedHashMap<>(Map.of("items", items));
        all.put("next", next);
        return new Item(all);
    }

    Item post(String path, Map<String, ?> body) {
        ApiRequest request = ApiRequest.change("POST", path, body);
        return send(RESENDABLE.matcher(path).matches() ? request.resendable() : request);
    }

    Item send(ApiRequest request) {
        return new Item(explained(() -> client.call(request)));
    }

    long id(Named kind, String reference) {
        return explained(() -> kind == Named.JOB ? client.jobId(reference) : client.flowId(reference));
    }

    /** The body of a GET, as it comes. */
    InputStream open(String path, Map<String, String> headers, Duration patience) {
        return explained(() -> client.open(new ApiRequest("GET", path, null, headers, true, patience)));
    }

    Failure broken(IOException cause) {
        return new Failure(Exit.UNREACHABLE, "the node stopped answering: " + CannotStart.describe(cause));
    }

    private static <T> T explained(Supplier<T> call) {
        try {
            return call.get();
        } catch (CarillonException e) {
            throw new Failure(Exit.ofStatus(e.status()), e.getMessage() + advice(e), e.field());
        }
    }

    private static String advice(CarillonException failure) {
        if (failure.status() != 0) {
            return String.valueOf(failure.getMessage()).contains("repeat: true") ? " (flows trigger --repeat)" : "";
        }
        if (failure.isInDoubt()) {
            return ". The change may or may not have been made";
        }
        return failure.getCause() instanceof SSLHandshakeException
                ? ". If its certificate is not trusted, give its issuer's with --ca-file"
                : ". Is it running? CARILLON_URL or --url says where it is";
    }
}

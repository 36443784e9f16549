package io.carillon.platform.http;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.bus.Overloaded;
import io.carillon.platform.db.Outage;
import io.carillon.protocol.Messages;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Failures as RFC 9457 problem documents. */
public final class Problems {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    private Problems() {}

    /** A failure that nobody foresaw is logged here, and its text is not shown. */
    public static Response of(Throwable failure) {
        if (failure instanceof InvalidInput invalid) {
            return problem(400, invalid.phrase(), invalid.field());
        }
        if (failure instanceof Refusal refusal) {
            return refused(refusal);
        }
        if (Outage.explains(failure)) {
            LOG.debug("A request met an outage", failure);
            Phrase detail =
                    failure instanceof Overloaded overloaded ? overloaded.phrase() : Phrase.of("http.databaseAway");
            return of(503, detail).withHeader("Retry-After", 1);
        }
        LOG.error("A request failed", failure);
        return of(500, Phrase.of("http.failed"));
    }

    public static Response of(int status, Phrase detail) {
        return problem(status, detail, "");
    }

    /** With further members, for a caller that can act on them. */
    public static Response of(InvalidInput invalid, Map<String, Object> more) {
        return problem(400, invalid.phrase(), invalid.field(), more);
    }

    private static Response refused(Refusal refusal) {
        Function<Integer, Response> as = status -> problem(status, refusal.phrase(), refusal.field());
        return switch (refusal.kind()) {
            case UNAUTHENTICATED -> as.apply(401).withHeader("WWW-Authenticate", "Bearer");
            case FORBIDDEN -> as.apply(403);
            case NOT_FOUND -> as.apply(404);
            case CONFLICT -> as.apply(409);
            case TOO_LARGE -> as.apply(413);
            case TOO_MANY -> as.apply(429).withHeader("Retry-After", 1);
        };
    }

    private static Response problem(int status, Phrase detail, String field) {
        return problem(status, detail, field, Map.of());
    }

    private static Response problem(int status, Phrase detail, String field, Map<String, Object> more) {
        return response ->
                worded(status, detail.in(Languages.of(response)), field, more).send(response);
    }

    private static Response worded(int status, String detail, String field, Map<String, Object> more) {
        Map<String, Object> problem = new LinkedHashMap<>();
        problem.put("type", "about:blank");
        problem.put("title", HttpResponseStatus.valueOf(status).reasonPhrase());
        problem.put("status", status);
        problem.put("detail", Messages.storable(detail));
        if (!field.isEmpty()) {
            problem.put("field", Messages.storable(field));
        }
        problem.putAll(more);
        return Response.bytes(status, "application/problem+json", JsonText.write(problem));
    }
}

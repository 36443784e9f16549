package io.carillon.platform.http;

import io.carillon.input.FieldType;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.platform.auth.Principal;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A request that has passed its endpoint's permission. Its body is read only if the handler asks for it. */
public final class Call {
    private static final int PARSED_ON_EVENT_LOOP = 64 << 10;

    private final RoutingContext context;
    private final Endpoint endpoint;
    private final Bodies bodies;
    private final @Nullable Principal who;
    private final Supplier<Future<Optional<Principal>>> admission;
    private final Value query;

    Call(
            RoutingContext context,
            Endpoint endpoint,
            Bodies bodies,
            @Nullable Principal who,
            Supplier<Future<Optional<Principal>>> admission) {
        this.admission = admission;
        this.context = context;
        this.endpoint = endpoint;
        this.bodies = bodies;
        this.who = who;
        Value given = Value.of(untyped(context.queryParams()));
        this.query = endpoint.query() == null ? given : given.object(endpoint.query());
    }

    /** Only for an endpoint whose permission needs a principal. */
    public Principal who() {
        return Objects.requireNonNull(who, "this endpoint's permission names no principal");
    }

    /** The caller's rights as they are now, for a reply that goes on for long. Fails once the credential is revoked. */
    public Future<Principal> whoNow() {
        return admission.get().map(Optional::orElseThrow);
    }

    /** A segment of the path. */
    public Value path(String name) {
        return new Value(name, new Untyped(context.pathParam(name)));
    }

    /** The {@code {id}} in the path. */
    public long id() {
        return path("id").number(0, Long.MAX_VALUE);
    }

    /** The query as an object. A parameter that is repeated is a list, and one that is empty is absent. */
    public Value query() {
        return query;
    }

    /** False if absent. Elsewhere an empty parameter is absent too, but a bare {@code ?dryRun} must be refused. */
    public boolean flag(String name) {
        return context.queryParams().contains(name) && query.get(name).bool();
    }

    public Paging paging() {
        return Paging.read(query);
    }

    /** The language of the answer. A {@link Phrase} in a reply is worded in it without more ado. */
    public Locale locale() {
        return Languages.of(context.response());
    }

    public RoutingContext context() {
        return context;
    }

    /** Reads the body as JSON, whatever its content type. */
    public <T> Future<T> json(Function<Value, T> read) {
        return body(bytes -> read.apply(checked(JsonText.read(bytes))));
    }

    /** Reads a body that is one object of the endpoint's shape, or a list of them. */
    public <T> Future<OneOrMany<T>> oneOrMany(int maxSize, Function<Value, T> read) {
        Function<Value, T> checked = object -> read.apply(checked(object));
        return body(bytes -> {
            Value body = JsonText.read(bytes);
            return body.raw() instanceof List
                    ? new OneOrMany<>(body.list(maxSize, checked), true)
                    : new OneOrMany<>(List.of(checked.apply(body)), false);
        });
    }

    public record OneOrMany<T>(List<T> items, boolean many) {}

    /** Reads the body, which can be done once. A large one is given to the reader on a worker thread. */
    public <T> Future<T> body(Function<Buffer, T> read) {
        return bodies.read(context, declaringBody(), PARSED_ON_EVENT_LOOP, read);
    }

    /** As {@link #body}, for a reader that may take long even over a small body. */
    public <T> Future<T> bodyOffLoop(Function<Buffer, T> read) {
        return bodies.read(context, declaringBody(), 0, read);
    }

    /** For work that would hold up other requests, such as writing out a large reply. */
    public <T> Future<T> offLoop(Callable<T> work) {
        return context.vertx().executeBlocking(work, false);
    }

    /** Refuses a body that the endpoint does not take, before its handler can act. An empty object says nothing. */
    Future<Call> withoutStrayBody() {
        MultiMap headers = context.request().headers();
        boolean sent = headers.contains(HttpHeaders.TRANSFER_ENCODING)
                || (headers.contains(HttpHeaders.CONTENT_LENGTH)
                        && !headers.contains(HttpHeaders.CONTENT_LENGTH, "0", false));
        if (endpoint.readsBody() || !sent) {
            return Future.succeededFuture(this);
        }
        return bodies.read(context, endpoint, PARSED_ON_EVENT_LOOP, bytes -> {
            if (!(JsonText.read(bytes).raw() instanceof Map<?, ?> fields)) {
                throw new InvalidInput("", Phrase.of("http.noBody"));
            }
            if (!fields.isEmpty()) {
                throw new InvalidInput(String.valueOf(fields.keySet().iterator().next()), Phrase.of("http.noFields"));
            }
            return this;
        });
    }

    private Value checked(Value body) {
        FieldType<?> type = endpoint.body();
        if (type != null) {
            Objects.requireNonNull(type.reader().apply(body));
        }
        return body;
    }

    private Endpoint declaringBody() {
        if (!endpoint.readsBody()) {
            throw new IllegalStateException(endpoint + " reads a body, so it must say withBody");
        }
        return endpoint;
    }

    private static Map<String, Object> untyped(MultiMap parameters) {
        Map<String, Object> values = new HashMap<>();
        for (String name : parameters.names()) {
            List<Untyped> given = parameters.getAll(name).stream()
                    .filter(text -> !text.isEmpty())
                    .map(Untyped::new)
                    .toList();
            values.put(
                    name, given.size() > 1 ? given : given.stream().findFirst().orElse(null));
        }
        return values;
    }
}

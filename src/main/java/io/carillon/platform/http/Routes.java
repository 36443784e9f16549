package io.carillon.platform.http;

import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.AllowForwardHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves a route table: finds the endpoint, checks its permission, calls it and writes its answer. */
public final class Routes {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);

    private static final Pattern DOT_SEGMENT = Pattern.compile("/(\\.|%2[eE]){1,2}(/|$)");

    private final List<Endpoint> endpoints;
    private final List<Authenticator> authenticators;

    public Routes(List<Endpoint> endpoints, List<Authenticator> authenticators) {
        this.endpoints = List.copyOf(endpoints);
        this.authenticators = List.copyOf(authenticators);
    }

    public List<Endpoint> endpoints() {
        return endpoints;
    }

    /** Serves each path with and without the base path, since some proxies take their prefix off and some do not. */
    public Router router(Vertx vertx, String basePath, boolean trustProxy) {
        Bodies bodies = new Bodies(vertx);
        Router router = Router.router(vertx)
                .allowForward(trustProxy ? AllowForwardHeaders.X_FORWARD : AllowForwardHeaders.NONE);
        Comparator<String> exactFirst = Comparator.comparing((String path) -> path.endsWith("*"))
                .thenComparing(Comparator.<String>comparingInt(String::length)
                        .reversed()
                        .thenComparing(path -> path));
        Map<String, Map<String, Endpoint>> byPath =
                new TreeMap<>(Comparator.comparing((String path) -> path.contains("{") || path.endsWith("*"))
                        .thenComparing(exactFirst));
        for (Endpoint endpoint : endpoints) {
            if (byPath.computeIfAbsent(endpoint.path(), path -> new TreeMap<>())
                            .put(endpoint.method().name(), endpoint)
                    != null) {
                throw new IllegalArgumentException("two endpoints are " + endpoint);
            }
        }
        for (String prefix : Stream.of(basePath, "").distinct().toList()) {
            byPath.forEach((path, methods) -> router.route(prefix + path.replaceAll("\\{(\\w+)}", ":$1"))
                    .handler(context -> serve(context, methods, bodies)));
        }
        return router.errorHandler(400, context -> answer(context, Problems.of(400, Phrase.of("http.badUrl"))))
                .errorHandler(
                        404,
                        context -> answer(
                                context,
                                Problems.of(
                                        404,
                                        Phrase.of(
                                                "http.nothingAt",
                                                Words.quote(context.request().path())))))
                .errorHandler(500, context -> answer(context, Problems.of(context.failure())));
    }

    private void serve(RoutingContext context, Map<String, Endpoint> methods, Bodies bodies) {
        HttpMethod method = context.request().method();
        // A key of two dots would otherwise turn the cancelling of a task into the deletion of its job.
        if (!method.equals(HttpMethod.GET)
                && DOT_SEGMENT.matcher(context.request().path()).find()) {
            answer(context, Problems.of(400, Phrase.of("http.badUrl")));
            return;
        }
        Endpoint endpoint = methods.get(method.equals(HttpMethod.HEAD) ? "GET" : method.name());
        if (endpoint == null) {
            String allowed = String.join(", ", methods.keySet());
            answer(
                    context,
                    Problems.of(405, Phrase.of("http.wrongMethod", allowed, method))
                            .withHeader("Allow", allowed));
            return;
        }
        context.request().pause();
        Languages.choose(context);
        Supplier<Future<Optional<Principal>>> admission = () -> admit(context.request(), endpoint.permission());
        admission
                .get()
                .compose(who -> new Call(context, endpoint, bodies, who.orElse(null), admission).withoutStrayBody())
                .compose(endpoint.handler())
                .onComplete(
                        response -> answer(context, response),
                        failure -> answer(
                                context,
                                failure instanceof HttpException
                                        ? Problems.of(400, Phrase.of("http.badQuery"))
                                        : Problems.of(failure)));
    }

    private Future<Optional<Principal>> admit(HttpServerRequest request, Permission permission) {
        Future<Optional<Principal>> found = Future.succeededFuture(Optional.empty());
        if (!permission.needsPrincipal()) {
            return found;
        }
        for (Authenticator authenticator : authenticators) {
            found = found.compose(
                    who -> who.isPresent() ? Future.succeededFuture(who) : authenticator.identify(request));
        }
        return found.map(who -> {
            who.orElseThrow(() -> unauthenticated(request)).require(permission);
            return who;
        });
    }

    private static Refusal unauthenticated(HttpServerRequest request) {
        return new Refusal(
                Refusal.Kind.UNAUTHENTICATED,
                request.headers().contains(HttpHeaders.AUTHORIZATION)
                        ? Phrase.of("http.wrongToken")
                        : Phrase.of("http.signIn"));
    }

    /** What is left of the body is read and dropped: a client that is still sending would not see the answer otherwise. */
    private static void answer(RoutingContext context, Response answer) {
        Languages.choose(context);
        HttpServerRequest request = context.request();
        HttpServerResponse response = context.response()
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        if (!request.isEnded()) {
            if (request.headers().contains(HttpHeaders.EXPECT)) {
                // The client may or may not send its body now, so the next request's start would be unknown.
                response.putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
            }
            request.resume();
        }
        Future.succeededFuture(response).compose(answer::send).onFailure(failure -> {
            if (response.headWritten() || response.closed()) {
                LOG.debug("A reply broke off", failure);
                request.connection().close();
            } else {
                Problems.of(failure)
                        .send(response)
                        .onFailure(again -> request.connection().close());
            }
        });
    }
}

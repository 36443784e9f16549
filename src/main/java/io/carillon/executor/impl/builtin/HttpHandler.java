package io.carillon.executor.impl.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.executor.AsyncHandler;
import io.carillon.executor.RunContext;
import io.carillon.executor.RunFailure;
import io.carillon.executor.impl.run.BuiltInFailure;
import io.carillon.executor.impl.run.RunHandle;
import io.carillon.executor.impl.secret.SecretMask;
import io.carillon.input.Phrase;
import io.carillon.protocol.HttpCredentials;
import io.carillon.protocol.TraceParent;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code http} handler. It calls allowed hosts only, follows no redirect, and keeps only the start of a reply. */
public final class HttpHandler implements AsyncHandler {
    private static final int CONNECTIONS_PER_HOST = 200;
    private static final int CONNECT_TIMEOUT_MS = 10_000;
    private static final int KEPT_BYTES = 60 << 10;
    private static final int SUCCESS_CLASS = 2;

    private final Vertx vertx;
    private final List<String> allowed;
    private @Nullable HttpClient client;

    public HttpHandler(Vertx vertx, List<String> allowed) {
        this.vertx = vertx;
        this.allowed = allowed;
    }

    @Override
    public Future<String> handle(RunContext run) {
        RunHandle handle = (RunHandle) run;
        handle.mask(distinctive(HttpCredentials.certainValues(run.jobParam())));
        List<String> hidden = distinctive(HttpCredentials.hiddenValues(run.jobParam()));
        try {
            return call(run, handle.mask().and(hidden)).andThen(end -> {
                if (end.failed()) {
                    handle.mask(hidden);
                }
            });
        } catch (RuntimeException refused) {
            handle.mask(hidden);
            throw refused;
        }
    }

    private static List<String> distinctive(List<String> values) {
        return values.stream()
                .filter(value -> value.length() >= SecretMask.DISTINCTIVE_LENGTH)
                .toList();
    }

    private Future<String> call(RunContext run, SecretMask forLog) {
        HttpCall call = HttpCall.parse(run.jobParam());
        URI url = call.url();
        if (!call.isAllowedBy(allowed)) {
            throw new BuiltInFailure(Phrase.of("executor.hostNotAllowed", url.getHost() + ":" + call.port()));
        }
        // The target is built from the parts that were checked, so no second parser can read another host into it.
        RequestOptions options = new RequestOptions()
                .setMethod(call.method())
                .setSsl(call.secure())
                .setHost(url.getHost())
                .setPort(call.port())
                .setURI((url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                        + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()))
                .putHeader("Carillon-Run-Id", String.valueOf(run.id()))
                .putHeader("Carillon-Fire-Id", String.valueOf(run.fireId()))
                .putHeader("Carillon-Scheduled-At", run.scheduledAt().toString());
        if (run.traceparent() != null) {
            options.putHeader(TraceParent.NAME, run.traceparent());
        }
        call.headers().forEach(options::putHeader);
        Promise<String> end = Promise.promise();
        run.onCancel(() -> end.tryFail("cancelled"));
        client().request(options)
                .compose(request -> send(run, call, request).compose(response -> read(run, call, response, forLog)))
                .onComplete(end::tryComplete, end::tryFail);
        return end.future();
    }

    private static Future<HttpClientResponse> send(RunContext run, HttpCall call, HttpClientRequest request) {
        run.onCancel(() -> request.reset().onFailure(error -> run.log("Cannot abort the request", error)));
        if (run.isCancelled()) {
            return Future.failedFuture("cancelled");
        }
        String body = call.body();
        return body == null ? request.send() : request.send(body);
    }

    private static Future<String> read(RunContext run, HttpCall call, HttpClientResponse response, SecretMask forLog) {
        Buffer kept = Buffer.buffer();
        response.handler(chunk -> kept.appendBuffer(chunk, 0, Math.min(chunk.length(), KEPT_BYTES - kept.length())));
        return response.end().map(ended -> {
            String status = "HTTP " + response.statusCode();
            String text = kept.toString(UTF_8) + (kept.length() == KEPT_BYTES ? "..." : "");
            // Not the query, which often holds a key.
            run.log(
                    "{} {}{}: {}\n{}",
                    call.method(),
                    call.url().getHost(),
                    forLog.apply(call.url().getRawPath()),
                    status,
                    forLog.apply(text));
            if (response.statusCode() / 100 != SUCCESS_CLASS) {
                throw new RunFailure(text.isBlank() ? status : status + ": " + text);
            }
            return text.isBlank() ? status : text;
        });
    }

    private HttpClient client() {
        if (client == null) {
            client = vertx.createHttpClient(
                    new HttpClientOptions().setConnectTimeout(CONNECT_TIMEOUT_MS),
                    new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_HOST));
        }
        return client;
    }
}

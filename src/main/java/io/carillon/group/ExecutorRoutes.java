package io.carillon.group;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.JsonText;
import io.carillon.platform.http.Problems;
import io.carillon.platform.http.Response;
import io.carillon.protocol.Messages;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.Report;
import io.carillon.protocol.StockCallback;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calls of executors, in XXL-JOB's envelope: a refusal is HTTP 200 with code 500. An outage is a 503 as everywhere. */
public record ExecutorRoutes(ExecutorCalls calls) {
    private static final String RPC_TOKEN_HEADER = "XXL-RPC-ACCESS-TOKEN";

    /** Small, because a registration is read before its token is checked: it names the group. */
    private static final int REGISTRATION_BYTES = 256 << 10;

    private static final Response STORED = send(Reply.ok());

    public List<Endpoint> endpoints() {
        return Stream.of("", "/xxl-job-admin")
                .flatMap(prefix -> Stream.of(
                        endpoint(prefix + Wire.REGISTRY, REGISTRATION_BYTES, call -> register(call, false)),
                        endpoint(prefix + Wire.REGISTRY_REMOVE, REGISTRATION_BYTES, call -> register(call, true)),
                        endpoint(
                                prefix + Wire.REPORT,
                                Wire.MAX_BODY_BYTES,
                                call -> report(call, json -> Report.fromJson(object(json)))),
                        endpoint(
                                prefix + Wire.CALLBACK,
                                Wire.MAX_BODY_BYTES,
                                call -> report(
                                        call,
                                        json -> new Report(
                                                StockCallback.fromJson(json).results(), List.of(), List.of())))))
                .toList();
    }

    private Future<Response> register(Call call, boolean removal) {
        return call.body(body -> Registration.fromJson(object(decode(body))))
                .compose(said -> calls.register(caller(call), said, removal))
                .map(ExecutorRoutes::send);
    }

    private Future<Response> report(Call call, Function<@Nullable Object, Report> read) {
        return calls.groupsOf(caller(call), call.context().request().getHeader(Wire.GROUP_HEADER))
                .compose(groups ->
                        call.body(body -> read.apply(decode(body))).compose(report -> calls.report(groups, report)))
                .map(STORED);
    }

    private static Endpoint endpoint(String path, int limit, Function<Call, Future<Response>> handler) {
        return Endpoint.post(
                        path, Permission.EXECUTOR, call -> handler.apply(call).otherwise(ExecutorRoutes::failed))
                .withBodyLimit(limit)
                .outsideApi();
    }

    private static Response failed(Throwable failure) {
        return failure instanceof Refusal || failure instanceof InvalidInput
                ? send(Reply.failed(Messages.cut(String.valueOf(failure.getMessage()))))
                : Problems.of(failure);
    }

    private static ExecutorCalls.Caller caller(Call call) {
        HttpServerRequest request = call.context().request();
        String token = request.getHeader(Wire.TOKEN_HEADER);
        return new ExecutorCalls.Caller(
                Objects.requireNonNullElse(token, ""),
                token == null && request.headers().contains(RPC_TOKEN_HEADER),
                request.remoteAddress().host());
    }

    private static @Nullable Object decode(Buffer body) {
        Object json = JsonText.read(body).raw();
        return json instanceof List<?> items
                ? new JsonArray(items)
                : JsonArray.of(json).getValue(0);
    }

    private static JsonObject object(@Nullable Object json) {
        if (json instanceof JsonObject object) {
            return object;
        }
        throw new InvalidInput("", Phrase.of("protocol.notAnObject"));
    }

    private static Response send(Reply reply) {
        return Response.bytes(200, Wire.CONTENT_TYPE, reply.toJson().toBuffer());
    }
}

package io.carillon.alert.channel;

import io.carillon.input.Phrase;
import io.carillon.platform.net.CallFailure;
import io.carillon.platform.net.Outbound;
import io.carillon.protocol.Messages;
import io.netty.handler.codec.DateFormatter;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.client.HttpResponse;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes one attempt at sending a message through a channel. */
public final class ChannelSender {
    public static final Duration DEADLINE = Duration.ofSeconds(15);

    private static final int MAX_REPLY_BYTES = 256 * 1024;
    private static final int MAX_ERROR = 500;

    private final Vertx vertx;
    private final Outbound outbound;
    private final InstantSource clock;

    public ChannelSender(Vertx vertx, Outbound outbound, InstantSource clock) {
        this.vertx = vertx;
        this.outbound = outbound;
        this.clock = clock;
    }

    /** Fails only with a {@link SendFailure}, which holds no secret. {@code recipients} count for e-mail only. */
    public Future<Void> send(AlertChannel channel, List<String> recipients, AlertMessage message) {
        return Future.succeededFuture(channel.target())
                .compose(target -> target instanceof ChannelTarget.Mail server
                        ? Mailer.send(vertx, outbound, server, recipients, message, DEADLINE)
                        : post(format(channel.type()), (ChannelTarget.Hook) target, message))
                .recover(failure -> Future.failedFuture(explain(channel, failure)));
    }

    private Future<Void> post(HookFormat format, ChannelTarget.Hook hook, AlertMessage message) {
        HookFormat.Request request = format.request(hook, message, clock.instant());
        Map<String, String> headers = new HashMap<>(request.headers());
        headers.put("Content-Type", "application/json; charset=utf-8");
        return outbound.send(new Outbound.Call(
                        HttpMethod.POST,
                        request.url(),
                        headers,
                        Buffer.buffer(request.json()),
                        List.of(),
                        DEADLINE,
                        MAX_REPLY_BYTES))
                .map(reply -> {
                    format.check(successful(reply));
                    return null;
                });
    }

    private Buffer successful(HttpResponse<Buffer> reply) {
        int status = reply.statusCode();
        Buffer body = Objects.requireNonNullElse(reply.body(), Buffer.buffer());
        if (status / 100 == 2) {
            return body;
        }
        String detail = body.toString().strip();
        Phrase reason = status / 100 == 3
                ? Phrase.of("alert.redirected", status)
                : Phrase.verbatim("HTTP " + status + (detail.isEmpty() ? "" : ": " + detail));
        throw new SendFailure(
                reason, status < 500 && status != 408 && status != 429, retryAfter(reply.getHeader("Retry-After")));
    }

    /** The header gives seconds or a date. One that cannot be read asks for no wait. */
    private Duration retryAfter(@Nullable String header) {
        if (header == null) {
            return Duration.ZERO;
        }
        if (header.matches("\\d{1,18}")) {
            return Duration.ofSeconds(Long.parseLong(header));
        }
        Date date = DateFormatter.parseHttpDate(header);
        return date == null ? Duration.ZERO : Duration.between(clock.instant(), date.toInstant());
    }

    private static SendFailure explain(AlertChannel channel, Throwable failure) {
        SendFailure known =
                failure instanceof SendFailure own ? own : new SendFailure(CallFailure.explain(failure), false);
        Phrase reason = known.reason()
                .withTexts(text ->
                        Messages.cut(channel.target().redact(text).replaceAll("[\\s\\p{Cc}]+", " "), MAX_ERROR));
        return new SendFailure(reason, known.isRefusal(), known.retryAfter());
    }

    private static HookFormat format(AlertChannel.Type type) {
        return switch (type) {
            case WEBHOOK -> new StandardWebhook();
            case SLACK -> new Slack();
            case DINGTALK -> new DingTalk();
            case WECOM -> new WeCom();
            case FEISHU -> new Feishu();
            case EMAIL -> throw new IllegalArgumentException("E-mail is no webhook");
        };
    }
}

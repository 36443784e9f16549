package io.carillon.executor.impl;

import io.carillon.input.InvalidInput;
import io.carillon.input.Words;
import io.carillon.protocol.JsonBody;
import io.carillon.protocol.Reply;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.json.DecodeException;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.ext.web.client.HttpResponse;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Calls the scheduler. It starts with the node that answered last, and adds the next one after a failure or a short
 * silence. Earlier requests stay open and the first success wins, so a frozen node holds nothing up and a slow one is
 * still heard. Every call may therefore arrive twice.
 */
public final class Schedulers {
    private static final long SILENCE_MS = 2000;
    private static final int CONNECTIONS_PER_NODE = 8;
    private static final int TOO_LARGE = 413;
    private static final int SERVER_ERROR = 500;

    /** A node answered, and said no. */
    public static final class Refused extends RuntimeException {
        private final int status;

        public Refused(int status, String message) {
            super(message, null, false, false);
            this.status = status;
        }

        public boolean tooLarge() {
            return status == TOO_LARGE;
        }

        /** The node or its proxy is in trouble, which says nothing against the caller. */
        boolean isOutage() {
            return status >= SERVER_ERROR;
        }

        public boolean mentions(String word) {
            return String.valueOf(getMessage()).toLowerCase(Locale.ROOT).contains(word);
        }
    }

    private final VerticleLoop loop;
    private final Settings settings;
    private final WebClient client;
    private int preferredNode;
    private int preferredToken;

    public Schedulers(VerticleLoop loop, Settings settings) {
        this.loop = loop;
        this.settings = settings;
        WebClientOptions options =
                new WebClientOptions().setFollowRedirects(false).setUserAgent("carillon-executor");
        if (settings.tlsCa != null) {
            options.setTrustOptions(new PemTrustOptions().addCertPath(settings.tlsCa));
        }
        client = WebClient.create(loop.vertx(), options, new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_NODE));
    }

    /** Succeeds with the first reply of code 200, and fails once every node has failed or used up the patience. */
    public Future<Reply> call(String path, Buffer body, Duration patience) {
        if (settings.schedulers.isEmpty()) {
            return Future.failedFuture("no scheduler address is set");
        }
        Call call = new Call(path, body, patience);
        call.askNext();
        return call.reply.future();
    }

    private final class Call {
        private final Promise<Reply> reply = Promise.promise();
        private final int first = preferredNode;
        private final String path;
        private final Buffer body;
        private final Duration patience;
        private int asked;
        private int failed;
        private long silence = -1;
        private @Nullable Throwable refusal;

        Call(String path, Buffer body, Duration patience) {
            this.path = path;
            this.body = body;
            this.patience = patience;
        }

        void askNext() {
            int nodes = settings.schedulers.size();
            loop.cancel(silence);
            if (asked == nodes || reply.future().isComplete()) {
                return;
            }
            int node = (first + asked++) % nodes;
            if (asked < nodes) {
                silence = loop.after(SILENCE_MS, this::askNext);
            }
            ask(Wire.url(settings.schedulers.get(node), path)).onComplete(answer -> won(node, answer), this::lost);
        }

        private void won(int node, Reply answer) {
            loop.cancel(silence);
            if (!reply.future().isComplete()) {
                preferredNode = node;
                reply.complete(answer);
            }
        }

        private void lost(Throwable error) {
            // What a node said tells more than another's silence.
            refusal = error instanceof Refused ? error : refusal;
            if (++failed == settings.schedulers.size()) {
                reply.tryFail(refusal == null ? error : refusal);
            } else {
                askNext();
            }
        }

        /** During a rotation the scheduler may know either token. */
        private Future<Reply> ask(String url) {
            int token = preferredToken;
            int other = (token + 1) % settings.tokens.size();
            return post(url, token)
                    .recover(error -> other != token && error instanceof Refused refused && refused.mentions("token")
                            ? post(url, other).onSuccess(answer -> preferredToken = other)
                            : Future.failedFuture(error));
        }

        private Future<Reply> post(String url, int token) {
            return client.postAbs(url)
                    .putHeader(Wire.TOKEN_HEADER, settings.tokens.get(token))
                    .putHeader(Wire.GROUP_HEADER, settings.group)
                    .putHeader("Content-Type", Wire.CONTENT_TYPE)
                    .timeout(patience.toMillis())
                    .sendBuffer(body)
                    .map(response -> read(url, response));
        }
    }

    private static Reply read(String url, HttpResponse<Buffer> response) {
        Buffer body = Objects.requireNonNullElseGet(response.body(), Buffer::buffer);
        Reply reply = envelope(body);
        if (reply != null && reply.isOk() && response.statusCode() == Reply.OK) {
            return reply;
        }
        String said =
                reply == null ? "HTTP " + response.statusCode() + " " + Words.quote(body.toString()) : reply.msg();
        throw new Refused(response.statusCode(), url + " answered: " + said);
    }

    private static @Nullable Reply envelope(Buffer body) {
        try {
            return Reply.fromJson(JsonBody.decode(body));
        } catch (DecodeException | InvalidInput e) {
            return null;
        }
    }
}

package io.carillon.platform.net;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.carillon.input.Durations;
import io.netty.util.NetUtil;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.ext.web.client.HttpRequest;
import io.vertx.ext.web.client.HttpResponse;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import io.vertx.ext.web.client.impl.ClientPhase;
import io.vertx.ext.web.client.impl.HttpContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A web client behind the {@link AddressGuard}. Certificates and host names are verified. */
public final class Outbound {
    /**
     * One request.
     *
     * @param allowedRanges see {@link AddressGuard#objection}
     * @param deadline for the whole call, from resolving the host to the reply's last byte
     */
    public record Call(
            HttpMethod method,
            String url,
            Map<String, String> headers,
            Buffer body,
            List<String> allowedRanges,
            Duration deadline,
            int maxReplyBytes) {}

    private static final int CONNECT_TIMEOUT_MS = 2000;
    private static final int CONNECTIONS_PER_HOST = 32;

    private final Vertx vertx;
    private final WebClient client;
    private final WorkerExecutor resolver;
    private final Cache<String, Future<InetAddress>> lookups = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(5))
            .executor(Runnable::run)
            .build();

    /** {@code trust} is a PEM file of certificate authorities to trust in place of the JVM's. */
    public Outbound(Vertx vertx, @Nullable Path trust) {
        this.vertx = vertx;
        resolver = vertx.createSharedWorkerExecutor("carillon-dns", 32);
        WebClientOptions options = new WebClientOptions()
                .setFollowRedirects(false)
                .setUserAgent("Carillon")
                .setConnectTimeout(CONNECT_TIMEOUT_MS);
        if (trust != null) {
            options.setTrustOptions(new PemTrustOptions().addCertPath(trust.toString()));
        }
        client = WebClient.create(vertx, options, new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_HOST))
                .addInterceptor(Outbound::noteConnection);
    }

    /** Any status is a success. Fails with {@link NotSent} if the peer certainly did not get the request. */
    public Future<HttpResponse<Buffer>> send(Call call) {
        BoundedReply reply = new BoundedReply(call.maxReplyBytes());
        long millis = call.deadline().toMillis();
        long timer = vertx.setTimer(millis, id -> reply.abort("no reply within " + Durations.format(call.deadline())));
        return Future.succeededFuture(call)
                .compose(this::resolve)
                .compose(peer -> {
                    HttpRequest<Buffer> request = client.requestAbs(call.method(), peer, call.url())
                            .connectTimeout(millis)
                            .as(reply);
                    call.headers().forEach(request::putHeader);
                    return request.sendBuffer(call.body());
                })
                .andThen(done -> vertx.cancelTimer(timer))
                .recover(failure -> Future.failedFuture(reply.explain(failure)));
    }

    private Future<SocketAddress> resolve(Call call) {
        URI uri = URI.create(call.url());
        int port = uri.getPort() >= 0 ? uri.getPort() : "https".equals(uri.getScheme()) ? 443 : 80;
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(uri.getHost());
        Future<InetAddress> resolved = literal != null ? Future.succeededFuture(literal) : lookUp(uri.getHost());
        return resolved.map(address -> {
            String objection = AddressGuard.objection(address, call.allowedRanges());
            if (objection != null) {
                throw new NotSent(objection);
            }
            return SocketAddress.inetSocketAddress(new InetSocketAddress(address, port));
        });
    }

    /** Calls to a host share one lookup on threads of its own, so a name that hangs holds up no other. */
    private Future<InetAddress> lookUp(String host) {
        Future<InetAddress> shared =
                lookups.get(host, name -> resolver.executeBlocking(() -> InetAddress.getByName(name), false));
        return Future.fromCompletionStage(shared.toCompletionStage(), vertx.getOrCreateContext());
    }

    private static void noteConnection(HttpContext<?> call) {
        if (call.phase() == ClientPhase.SEND_REQUEST
                && call.request().bodyCodec() instanceof BoundedReply reply
                && !reply.sending(call.clientRequest())) {
            call.clientRequest().reset();
            call.fail(new NotSent("too late"));
        } else {
            call.next();
        }
    }
}

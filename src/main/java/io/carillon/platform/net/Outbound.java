package io.carillon.platform.net;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.carillon.input.Durations;
import io.carillon.input.Phrase;
import io.netty.util.NetUtil;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.core.net.TrustOptions;
import io.vertx.ext.web.client.HttpRequest;
import io.vertx.ext.web.client.HttpResponse;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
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

    /** Looks up a name, and may block. */
    public interface Resolver {
        InetAddress addressOf(String host) throws UnknownHostException;
    }

    private static final int CONNECT_TIMEOUT_MS = 2000;
    private static final int CONNECTIONS_PER_HOST = 32;

    private final Vertx vertx;
    private final WebClient client;
    private final @Nullable TrustOptions trust;
    private final Proxies proxies;
    private final Resolver resolver;
    private final WorkerExecutor lookupThreads;
    private final Cache<String, Future<InetAddress>> lookups = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(5))
            .executor(Runnable::run)
            .build();

    /** {@code trust} is a PEM file of certificate authorities to trust in place of the JVM's. */
    public Outbound(Vertx vertx, @Nullable Path trust) {
        this(vertx, trust, Proxies.NONE, InetAddress::getByName);
    }

    public Outbound(Vertx vertx, @Nullable Path trust, Proxies proxies, Resolver resolver) {
        this.vertx = vertx;
        this.trust = trust == null ? null : new PemTrustOptions().addCertPath(trust.toString());
        this.proxies = proxies;
        this.resolver = resolver;
        lookupThreads = vertx.createSharedWorkerExecutor("carillon-dns", 32);
        WebClientOptions options = new WebClientOptions()
                .setFollowRedirects(false)
                .setUserAgent("Carillon")
                .setConnectTimeout(CONNECT_TIMEOUT_MS)
                .setTrustOptions(this.trust);
        client = WebClient.create(vertx, options, new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_HOST));
    }

    /** Any status is a success. Fails with {@link NotSent} if the peer certainly did not get the request. */
    public Future<HttpResponse<Buffer>> send(Call call) {
        BoundedReply reply = new BoundedReply(call.maxReplyBytes());
        long millis = call.deadline().toMillis();
        long timer =
                vertx.setTimer(millis, id -> reply.abort(Phrase.of("net.noReply", Durations.format(call.deadline()))));
        return Future.succeededFuture(call)
                .compose(this::request)
                .compose(bare -> {
                    HttpRequest<Buffer> request = bare.connectTimeout(millis).as(reply);
                    call.headers().forEach(request::putHeader);
                    return request.putHeader(
                                    "Content-Length", String.valueOf(call.body().length()))
                            .sendStream(new WatchedBody(call.body(), reply::sending));
                })
                .andThen(done -> vertx.cancelTimer(timer))
                .recover(failure -> Future.failedFuture(reply.explain(failure)));
    }

    /**
     * The host's address as a literal, if it may be called. Vert.x keeps only the name of a resolved address and would look
     * it up again, which could lead somewhere that was not checked.
     */
    public Future<String> checkedAddress(String host, List<String> allowedRanges) {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
        return (literal != null ? Future.succeededFuture(literal) : lookUp(host)).map(address -> {
            Phrase objection = AddressGuard.objection(address, allowedRanges);
            if (objection != null) {
                throw new NotSent(objection);
            }
            return address.getHostAddress();
        });
    }

    /** Null for the JVM's. */
    public @Nullable TrustOptions trust() {
        return trust;
    }

    /** {@code Host}, SNI and the check of the certificate use the URL's name, whichever address is connected to. */
    private Future<HttpRequest<Buffer>> request(Call call) {
        URI uri = URI.create(call.url());
        ProxyOptions proxy = proxies.of(uri);
        if (proxy != null) {
            // Only the proxy may be able to look the name up, so it is for the proxy to say where a name may lead.
            Future<?> checked = NetUtil.createInetAddressFromIpAddressString(uri.getHost()) == null
                    ? Future.succeededFuture()
                    : checkedAddress(uri.getHost(), call.allowedRanges());
            return checked.map(
                    done -> client.requestAbs(call.method(), call.url()).proxy(proxy));
        }
        int port = uri.getPort() >= 0 ? uri.getPort() : "https".equals(uri.getScheme()) ? 443 : 80;
        return checkedAddress(uri.getHost(), call.allowedRanges())
                .map(address ->
                        client.requestAbs(call.method(), SocketAddress.inetSocketAddress(port, address), call.url()));
    }

    /** Calls to a host share one lookup on threads of its own, so a name that hangs holds up no other. */
    private Future<InetAddress> lookUp(String host) {
        Future<InetAddress> shared =
                lookups.get(host, name -> lookupThreads.executeBlocking(() -> resolver.addressOf(name), false));
        return Future.fromCompletionStage(shared.toCompletionStage(), vertx.getOrCreateContext());
    }
}

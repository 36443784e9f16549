package io.carillon.platform.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.platform.host.FreePort;
import io.carillon.testing.HostCertificate;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.dns.AddressResolverOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.NetClient;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a call really goes. Every name is made up, and is known only to the resolvers that are set up here. */
class OutboundRouteTest {
    private static final String NAME = "peer.invalid";

    /** Vert.x's own resolver gives another address than the one that the guard is shown. */
    private static final Vertx VERTX = Vertx.vertx(new VertxOptions()
            .setAddressResolverOptions(new AddressResolverOptions()
                    .setServers(List.of("127.0.0.1:" + FreePort.find()))
                    .setHostsValue(Buffer.buffer("127.0.0.2 " + NAME + "\n"))));

    @TempDir
    static Path folder;

    private static HostCertificate certificate;
    private static int tlsPort;

    @BeforeAll
    static void serve() throws Exception {
        certificate = HostCertificate.make(folder, NAME);
        tlsPort = serveTls(certificate);
    }

    @AfterAll
    static void stop() {
        VERTX.close().await();
    }

    @Test
    void theAddressThatWasCheckedIsTheOneThatIsCalled() {
        int port = listen(VERTX.createHttpServer()
                .requestHandler(request -> request.response()
                        .end("checked, as " + request.authority().host())));
        VERTX.createHttpServer()
                .requestHandler(request -> request.response().end("unchecked"))
                .listen(port, "127.0.0.2")
                .await();

        assertThat(get(null, Map.of(), "http://" + NAME + ":" + port)).isEqualTo("checked, as " + NAME);
    }

    @Test
    void aCertificateIsCheckedAgainstTheNameAndItsRefusalSaysWhy() throws Exception {
        HostCertificate expired = certificate.issueExpired();
        int expiredPort = serveTls(expired);
        int plainPort = listen(VERTX.createHttpServer()
                .requestHandler(request -> request.response().end()));

        assertThat(get(certificate.pem(), Map.of(), "https://" + NAME + ":" + tlsPort))
                .isEqualTo("for " + NAME);
        assertThatThrownBy(() -> get(certificate.pem(), Map.of(), "https://other.invalid:" + tlsPort))
                .isInstanceOf(NotSent.class)
                .hasMessageContainingAll("certificate is refused", "other.invalid");
        assertThatThrownBy(() -> get(null, Map.of(), "https://" + NAME + ":" + tlsPort))
                .hasMessageContaining("not signed by an authority that this node trusts");
        assertThatThrownBy(() -> get(certificate.pem(), Map.of(), "https://" + NAME + ":" + expiredPort))
                .hasMessageContaining("certificate has expired");
        assertThatThrownBy(() -> get(null, Map.of(), "https://" + NAME + ":" + plainPort))
                .hasMessageStartingWith("TLS failed: ");
    }

    @Test
    void aProxyCarriesHttpAndHttpsWithItsLogin() {
        List<String> seen = new CopyOnWriteArrayList<>();
        NetClient tunnels = VERTX.createNetClient();
        int port = listen(VERTX.createHttpServer().requestHandler(request -> {
            seen.add(request.method() + " " + request.uri() + " " + request.getHeader("Proxy-Authorization"));
            if (request.method().equals(HttpMethod.CONNECT)) {
                tunnels.connect(tlsPort, "127.0.0.1")
                        .onSuccess(far -> request.toNetSocket().onSuccess(near -> {
                            near.pipeTo(far);
                            far.pipeTo(near);
                        }));
            } else {
                request.response().end("by proxy");
            }
        }));
        String proxy = "http://me:p%40ss@127.0.0.1:" + port;
        Map<String, String> environment = Map.of("HTTP_PROXY", proxy, "https_proxy", proxy);

        assertThat(get(null, environment, "http://" + NAME + "/hook?a=1")).isEqualTo("by proxy");
        assertThat(get(certificate.pem(), environment, "https://" + NAME + "/hook"))
                .isEqualTo("for " + NAME);
        assertThat(seen)
                .containsExactly(
                        "GET http://peer.invalid/hook?a=1 Basic bWU6cEBzcw==",
                        "CONNECT peer.invalid:443 Basic bWU6cEBzcw==");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            http://a.example.com      | example.com             | false
            http://example.com        | other, .EXAMPLE.com     | false
            http://badexample.com     | example.com             | true
            http://example.com:8080   | example.com:8080        | false
            http://example.com:8081   | example.com:8080        | true
            http://192.0.2.7          | 192.0.2.0/24            | false
            http://192.0.2.7          | 192.0.2.999,example.com | true
            http://example.com        | *                       | false
            http://localhost:8080     | ''                      | false
            http://[::1]:8080         | ''                      | false
            https://example.com       | ''                      | false
            """)
    void theVariablesChooseTheProxy(String url, String exempt, boolean proxied) {
        Proxies proxies =
                new Proxies(Map.of("http_proxy", "proxy.invalid:3128", "NO_PROXY", exempt), ProxySelector.of(null));

        assertThat(proxies.of(URI.create(url)) != null).isEqualTo(proxied);
    }

    @Test
    void theJvmsProxyCountsWithoutAVariableAndABadVariableIsNamed() {
        ProxySelector jvm = ProxySelector.of(InetSocketAddress.createUnresolved("jvm.invalid", 8080));
        URI url = URI.create("https://" + NAME);

        assertThat(new Proxies(Map.of(), jvm).of(url).getHost()).isEqualTo("jvm.invalid");
        assertThatThrownBy(() -> new Proxies(Map.of("HTTPS_PROXY", "socks5://me:hidden@proxy.invalid"), jvm).of(url))
                .hasMessageContaining("https_proxy")
                .hasMessageNotContaining("hidden");
    }

    private static int serveTls(HostCertificate served) {
        return listen(VERTX.createHttpServer(
                        new HttpServerOptions().setSsl(true).setSni(true).setKeyCertOptions(served.keys()))
                .requestHandler(request ->
                        request.response().end("for " + request.connection().indicatedServerName())));
    }

    private static int listen(HttpServer server) {
        return server.listen(0, "127.0.0.1").await().actualPort();
    }

    private static String get(Path trust, Map<String, String> environment, String url) {
        Outbound outbound = new Outbound(
                VERTX,
                trust,
                new Proxies(environment, ProxySelector.of(null)),
                name -> InetAddress.getByAddress(name, new byte[] {127, 0, 0, 1}));
        return outbound.send(new Outbound.Call(
                        HttpMethod.GET,
                        url,
                        Map.of(),
                        Buffer.buffer(),
                        List.of("127.0.0.1"),
                        Duration.ofSeconds(30),
                        1000))
                .await()
                .bodyAsString();
    }
}

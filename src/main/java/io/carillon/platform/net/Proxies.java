package io.carillon.platform.net;

import io.carillon.input.Phrase;
import io.netty.util.NetUtil;
import io.vertx.core.net.ProxyOptions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the HTTP proxy for a URL: the one in {@code https_proxy} or {@code http_proxy} unless {@code no_proxy} names the
 * host, and without such a variable the one in the JVM's {@code https.proxyHost} and its relatives.
 */
public final class Proxies {
    public static final Proxies NONE = new Proxies(Map.of(), ProxySelector.of(null));

    private static final int USUAL_PORT = 80;

    private final Map<String, String> environment;
    private final ProxySelector jvm;

    public Proxies(Map<String, String> environment, ProxySelector jvm) {
        this.environment = environment;
        this.jvm = jvm;
    }

    public static Proxies ofThisProcess() {
        return new Proxies(System.getenv(), ProxySelector.getDefault());
    }

    /** Null for a direct call. Fails with {@link NotSent} if the variable names no HTTP proxy. */
    public @Nullable ProxyOptions of(URI url) {
        String name = url.getScheme().toLowerCase(Locale.ROOT) + "_proxy";
        String proxy = variable(name);
        if (proxy.isEmpty()) {
            Proxy chosen = jvm.select(url).get(0);
            return chosen.type() == Proxy.Type.HTTP && chosen.address() instanceof InetSocketAddress address
                    ? new ProxyOptions().setHost(address.getHostString()).setPort(address.getPort())
                    : null;
        }
        return isExempt(url) ? null : read(name, proxy);
    }

    private String variable(String name) {
        return environment
                .getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""))
                .strip();
    }

    /** A proxy would take a loopback address for its own, so those are always called directly. */
    private boolean isExempt(URI url) {
        String host = url.getHost().toLowerCase(Locale.ROOT);
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
        if (host.equals("localhost") || (literal != null && literal.isLoopbackAddress())) {
            return true;
        }
        return Stream.of(variable("no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+"))
                .anyMatch(entry -> {
                    String domain = "." + entry.replaceFirst("^\\*?\\.", "");
                    return entry.equals("*")
                            || ("." + host).endsWith(domain)
                            || ("." + host + ":" + url.getPort()).endsWith(domain)
                            || (literal != null && AddressGuard.isWithin(literal, entry));
                });
    }

    /** The refusal does not quote the value, which may hold a password. */
    private static ProxyOptions read(String name, String text) {
        URI proxy;
        try {
            proxy = new URI(text.contains("://") ? text : "http://" + text);
        } catch (URISyntaxException e) {
            throw new NotSent(Phrase.of("net.badProxy", name));
        }
        if (!"http".equalsIgnoreCase(proxy.getScheme()) || proxy.getHost() == null) {
            throw new NotSent(Phrase.of("net.badProxy", name));
        }
        ProxyOptions options =
                new ProxyOptions().setHost(proxy.getHost()).setPort(proxy.getPort() < 0 ? USUAL_PORT : proxy.getPort());
        if (proxy.getUserInfo() != null) {
            String[] login = proxy.getUserInfo().split(":", 2);
            options.setUsername(login[0]).setPassword(login.length > 1 ? login[1] : "");
        }
        return options;
    }
}

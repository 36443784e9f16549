package io.carillon.platform.http;

import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.auth.Visitor;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The node as browsers see it, perhaps through a proxy.
 *
 * @param basePath empty, or a prefix with no slash at its end
 */
public record PublicSite(String basePath, @Nullable URI publicUrl, boolean trustProxy) {
    private static final Pattern AUTHORITY = Pattern.compile("(?i)https?://([^/?#]+).*");

    /** Refuses a request that a page of another origin started. Programs send none of these headers, and pass. */
    public void requireOwnOrigin(HttpServerRequest request) {
        String fetchSite = request.getHeader("Sec-Fetch-Site");
        String page = Objects.requireNonNullElse(
                request.getHeader(HttpHeaders.ORIGIN), Objects.toString(request.getHeader(HttpHeaders.REFERER), ""));
        // Browsers send Sec-Fetch-Site only to HTTPS and loopback addresses.
        boolean own =
                fetchSite != null ? fetchSite.matches("same-origin|none") : page.isEmpty() || isOwn(page, request);
        if (!own) {
            throw new Refusal(Refusal.Kind.FORBIDDEN, Phrase.of("http.otherSite"));
        }
    }

    /** A proxy appends the address that it saw; the entries before that are the client's own words. */
    public Visitor visitor(HttpServerRequest request) {
        String forwarded = trustProxy ? String.join(",", request.headers().getAll("X-Forwarded-For")) : "";
        String last = forwarded
                .substring(forwarded.lastIndexOf(',') + 1)
                .strip()
                .replaceFirst("^(?:\\[(.*)]|([\\d.]+))(?::\\d+)?$", "$1$2");
        String address = last.isEmpty() ? request.connection().remoteAddress().hostAddress() : last;
        return new Visitor(address, Objects.toString(request.getHeader(HttpHeaders.USER_AGENT), ""));
    }

    /** A {@code Set-Cookie} value that scripts cannot read and other sites cannot send. A lifetime of zero removes it. */
    public String cookie(HttpServerRequest request, String name, String value, Duration lifetime) {
        boolean https = "https".equalsIgnoreCase(request.scheme())
                || String.valueOf(request.getHeader(HttpHeaders.ORIGIN)).startsWith("https://");
        return Cookie.cookie(name, value)
                .setPath(basePath.isEmpty() ? "/" : basePath)
                .setMaxAge(lifetime.toSeconds())
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.STRICT)
                .setSecure(https)
                .encode();
    }

    private boolean isOwn(String page, HttpServerRequest request) {
        String forwarded = trustProxy ? request.getHeader("X-Forwarded-Host") : null;
        Stream<String> hosts = Stream.of(
                request.getHeader(HttpHeaders.HOST), forwarded, publicUrl == null ? null : publicUrl.getRawAuthority());
        Matcher authority = AUTHORITY.matcher(page);
        return authority.matches()
                && hosts.filter(Objects::nonNull)
                        .map(host -> host.replaceFirst(":(80|443)$", ""))
                        .anyMatch(authority.group(1)::equalsIgnoreCase);
    }
}

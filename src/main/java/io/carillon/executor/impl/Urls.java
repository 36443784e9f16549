package io.carillon.executor.impl;

import io.carillon.input.Phrase;
import io.carillon.input.Value;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;

/** HTTP URLs as people write them in settings and parameters. */
public final class Urls {
    private static final int MAX_LENGTH = 8192;
    private static final int LAST_PORT = 65_535;

    private Urls() {}

    public static URI http(Value value) {
        Phrase expectation = Phrase.of("executor.url");
        URI url;
        try {
            url = new URI(new URI(value.line(MAX_LENGTH)).toASCIIString());
        } catch (URISyntaxException e) {
            throw value.expected(expectation);
        }
        if (url.getRawUserInfo() != null) {
            throw value.invalid(Phrase.of("executor.userInUrl"));
        }
        if (url.getHost() == null
                || url.getPort() > LAST_PORT
                || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
            throw value.expected(expectation);
        }
        return url;
    }

    /** A URL that calls' paths are added to, ending in a slash. */
    static String base(Value value) {
        URI url = http(value);
        if (url.getRawQuery() != null || url.getRawFragment() != null) {
            throw value.invalid(Phrase.of("executor.queryInUrl"));
        }
        return url.getScheme().toLowerCase(Locale.ROOT) + "://" + url.getRawAuthority()
                + url.getRawPath().replaceFirst("/*$", "/");
    }
}

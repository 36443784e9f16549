package io.carillon.platform.http;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Locale;

/** The language of an answer. It is chosen once for a request, and kept in the answer's own header. */
public final class Languages {
    private static final List<Locale> SPOKEN = List.of(Locale.ENGLISH, Locale.CHINESE);

    private Languages() {}

    /** The language in which this answer's phrases are to be worded. */
    public static Locale of(HttpServerResponse response) {
        return "zh".equals(response.headers().get(HttpHeaders.CONTENT_LANGUAGE)) ? Locale.CHINESE : Locale.ENGLISH;
    }

    /** Takes the caller's most wanted language of those that are spoken here. English needs no header. */
    static void choose(RoutingContext context) {
        if (context.request().headers().contains(HttpHeaders.ACCEPT_LANGUAGE)) {
            context.acceptableLanguages().stream()
                    .filter(wanted -> wanted.weight() > 0)
                    .flatMap(wanted -> SPOKEN.stream()
                            .map(Locale::getLanguage)
                            .filter(spoken -> spoken.equalsIgnoreCase(wanted.tag())))
                    .findFirst()
                    .ifPresent(language -> context.response().putHeader(HttpHeaders.CONTENT_LANGUAGE, language));
        }
    }
}

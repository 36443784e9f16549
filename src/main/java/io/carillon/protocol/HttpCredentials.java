package io.carillon.protocol;

import io.carillon.protocol.HttpParts.Found;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.Json;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Hides the credentials in the parameter of an HTTP call. */
public final class HttpCredentials {
    public static final String HIDDEN = "***";

    private HttpCredentials() {}

    /** The parameter as people are shown it. */
    public static String hide(String param) {
        return HttpParts.rewrite(param, found -> found.isHidden() ? HIDDEN : found.value(), Set.of());
    }

    /** The same for XXL-JOB's {@code httpJobHandler}. */
    public static String hideInStock(String param) {
        return HttpParts.rewrite(param, found -> found.isHiddenInStock() ? HIDDEN : found.value(), Set.of());
    }

    /** Whether a parameter whose handler is not known, such as a step's or a past fire's, has the form of a call. */
    public static boolean isCall(String param) {
        return HttpParam.looksLikeOne(param);
    }

    public static String hideIfCall(String param) {
        if (!isCall(param)) {
            return param;
        }
        return new HttpParam(param).isStock() ? hideInStock(param) : hide(param);
    }

    /** A step's message may have broken the JSON around it, and then nothing tells where the credentials are. */
    public static String hideInFire(String param) {
        try {
            if (param.stripLeading().startsWith("{") && param.contains("\"url\"")) {
                Json.decodeValue(param);
            }
            return hideIfCall(param);
        } catch (DecodeException e) {
            return HIDDEN;
        }
    }

    /** All that is hidden, for masking what a log or an error repeats. */
    public static List<String> hiddenValues(String param) {
        return values(param, Found::isHidden);
    }

    /** Those that are masked even in a successful reply, from which later steps may need an id. */
    public static List<String> certainValues(String param) {
        return values(param, Found::isCertain);
    }

    private static List<String> values(String param, Predicate<Found> wanted) {
        return HttpParts.all(param).values().stream()
                .filter(wanted)
                .flatMap(found -> Stream.of(
                        found.value(), found.value().substring(found.value().indexOf(' ') + 1)))
                .toList();
    }
}

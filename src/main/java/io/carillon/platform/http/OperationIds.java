package io.carillon.platform.http;

import io.vertx.core.http.HttpMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Names an operation after its method and path. Generated clients name their methods by it, so the rules must stay. */
final class OperationIds {
    private OperationIds() {}

    /** Such as {@code listJobs}, {@code createJob}, {@code getJobScript} and {@code triggerJob}. */
    static String of(Endpoint endpoint) {
        List<String> words = new ArrayList<>();
        for (String segment : endpoint.path().replaceFirst("^(/api/v1)?/", "").split("/", -1)) {
            words.add(segment.startsWith("{") ? singular(words.remove(words.size() - 1)) : segment);
        }
        int last = words.size() - 1;
        boolean collection = endpoint.path().endsWith("s");
        if (!endpoint.method().equals(HttpMethod.POST)) {
            words.add(
                    0,
                    collection && endpoint.method().equals(HttpMethod.GET)
                            ? "list"
                            : endpoint.method().name().toLowerCase(Locale.ROOT));
        } else if (collection) {
            words.set(last, singular(words.get(last)));
            words.add(0, "create");
        } else {
            words.add(0, words.remove(last));
        }
        return Pattern.compile("[-.](\\w)")
                .matcher(String.join("-", words))
                .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
    }

    private static String singular(String plural) {
        return plural.replaceFirst("s$", "");
    }
}

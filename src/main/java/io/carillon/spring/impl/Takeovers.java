package io.carillon.spring.impl;

import io.carillon.client.ApiRequest;
import io.carillon.client.CarillonClient;
import io.carillon.input.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds the jobs made outside the code that would stop firing, firing others or alerting if an annotation replaced their settings. */
final class Takeovers {
    private static final Set<String> VITAL = Set.of("schedule", "children", "alerts");

    private Takeovers() {}

    /** What each would lose, by the job's name. */
    static Map<String, Set<String>> harmful(CarillonClient client, List<Map<String, Object>> entries, String source) {
        Map<String, Object> rehearsed = client.call(ApiRequest.change(
                "POST", "apply?dryRun=true&source=" + ApiRequest.escape(source), Map.of("jobs", entries)));
        Map<String, Map<String, Object>> byKey = entries.stream()
                .collect(Collectors.toMap(entry -> entry.get("group") + "/" + entry.get("name"), entry -> entry));
        Map<String, Set<String>> losses = new TreeMap<>();
        for (Value change : Value.of(rehearsed).get("changes").list(Integer.MAX_VALUE, each -> each)) {
            Map<String, Object> entry =
                    byKey.get(String.valueOf(change.get("name").raw()));
            Set<String> settings = new TreeSet<>(change.get("fields").list(Integer.MAX_VALUE, Takeovers::setting));
            if (entry != null && "update".equals(change.get("action").raw()) && settings.contains("source")) {
                settings.removeIf(setting -> !VITAL.contains(setting) || entry.containsKey(setting));
                if (!settings.isEmpty()) {
                    losses.put(Objects.toString(entry.get("name")), settings);
                }
            }
        }
        return losses;
    }

    /** {@code schedule} for a change to {@code schedule.cron}. */
    private static String setting(Value changed) {
        return String.valueOf(changed.get("field").raw()).split("\\.", 2)[0];
    }
}

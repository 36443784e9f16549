package io.carillon.model;

import io.carillon.input.Value;
import java.util.List;
import java.util.Map;

/** Who is told when a job goes wrong: named channels and e-mail addresses. */
public record AlertRules(List<String> channels, List<String> emails) {
    private static final int MAX_RECIPIENTS = 50;

    public static AlertRules read(Value alerts) {
        alerts.object("channels", "emails");
        return new AlertRules(names(alerts.get("channels")), names(alerts.get("emails")));
    }

    public Map<String, Object> toMap() {
        return Map.of("channels", channels, "emails", emails);
    }

    private static List<String> names(Value names) {
        return names.or(List.of(), list -> list.list(MAX_RECIPIENTS, name -> name.line(254)));
    }
}

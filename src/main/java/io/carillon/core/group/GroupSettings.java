package io.carillon.core.group;

import io.carillon.core.job.AlertRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an administrator sets for a group, apart from its name and token.
 *
 * @param addresses when not empty, the only executors that get runs
 * @param allowedRanges when not empty, the only addresses that the scheduler calls for this group
 */
public record GroupSettings(
        String title,
        boolean allowWeakToken,
        List<String> addresses,
        List<String> allowedRanges,
        @Nullable AlertRules alerts,
        Maintenance maintenance) {
    public static final GroupSettings DEFAULT =
            new GroupSettings("", false, List.of(), List.of(), null, Maintenance.NONE);

    /** With the two settings that XXL-JOB's groups have too. */
    public GroupSettings withTitleAndAddresses(String newTitle, List<String> listed) {
        return new GroupSettings(newTitle, allowWeakToken, listed, allowedRanges, alerts, maintenance);
    }

    /** Allows a weak token if this one is. */
    public GroupSettings allowing(String token) {
        return new GroupSettings(title, GroupKeys.isWeak(token), addresses, allowedRanges, alerts, maintenance);
    }

    public GroupSettings with(Maintenance windows) {
        return new GroupSettings(title, allowWeakToken, addresses, allowedRanges, alerts, windows);
    }

    public Map<String, Object> toMap() {
        Map<String, Object> group = new LinkedHashMap<>();
        group.put("title", title);
        group.put("allowWeakToken", allowWeakToken);
        group.put("addresses", addresses);
        group.put("allowedRanges", allowedRanges);
        if (alerts != null) {
            group.put("alerts", alerts.toMap());
        }
        if (!maintenance.windows().isEmpty()) {
            group.put("maintenance", maintenance.toList());
        }
        return group;
    }
}

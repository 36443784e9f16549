package io.carillon.xxljob.source;

import io.carillon.group.GroupInput;
import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.Imported.Oddity;
import io.carillon.xxljob.management.GroupFields;
import io.carillon.xxljob.management.JobFields;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads the rows of {@code xxl_job_group}, whose app names need not be unique. */
final class OldGroups {
    static final String ORPHANS = "xxl-job-orphans";

    private static final int MAX_STEM = 52;

    private final Map<String, Imported.Group> groups = new LinkedHashMap<>();
    private final Map<Long, String> names = new HashMap<>();
    private final Consumer<Oddity> oddities;

    /** Executors register under the app name, so groups that rely on that have first claim to it. */
    OldGroups(List<OldRow> rows, Consumer<Oddity> oddities) {
        this.oddities = oddities;
        rows.stream().sorted(Comparator.comparing(OldGroups::isManual)).forEach(this::add);
    }

    /** Our name for each of the old ids. */
    Map<Long, String> names() {
        return names;
    }

    /** The groups, with one for orphans if the jobs need it. */
    List<Imported.Group> of(List<Imported.Job> jobs) {
        Map<String, Imported.Group> all = new LinkedHashMap<>(groups);
        if (jobs.stream().anyMatch(job -> job.group().equals(ORPHANS))) {
            all.putIfAbsent(ORPHANS, new Imported.Group(0, ORPHANS, "Jobs that had no group", List.of(), null));
        }
        return List.copyOf(all.values());
    }

    private void add(OldRow row) {
        String name = name(row);
        List<String> addresses = addresses(row);
        Imported.Group twin = groups.get(name);
        if (twin != null && twin.addresses().equals(addresses)) {
            odd(row, "group " + twin.id() + " has the same app name and executors", "merged into it, rights included");
        } else {
            if (twin != null) {
                name = numbered(row);
                odd(row, "group " + twin.id() + " has the same app name but other executors", "named " + name);
            }
            String token = row.text("access_token").strip();
            String title = row.text(row.has("title") ? "title" : "name");
            groups.put(
                    name, new Imported.Group((int) row.id(), name, title, addresses, token.isEmpty() ? null : token));
        }
        names.put(row.id(), name);
    }

    private String name(OldRow row) {
        try {
            return GroupInput.name(Value.of(row.text("app_name")));
        } catch (InvalidInput e) {
            String name = numbered(row);
            odd(
                    row,
                    "app_name: " + e.reason(),
                    "named " + name + (isManual(row) ? "" : ", which its executors must now register under"));
            return name;
        }
    }

    /** For a group that executors register with, the column is only a cache. */
    private List<String> addresses(OldRow row) {
        if (!isManual(row)) {
            return List.of();
        }
        List<String> addresses = new ArrayList<>();
        for (String address : JobFields.items(row.text("address_list"))) {
            try {
                addresses.add(GroupFields.address(address));
            } catch (InvalidInput e) {
                odd(row, "address_list: " + e.reason(), "that address left out");
            }
        }
        if (addresses.isEmpty()) {
            odd(row, "lists no address", "executors that register under its name will get its runs");
        }
        return addresses.stream().distinct().toList();
    }

    private static String numbered(OldRow row) {
        String stem = row.text("app_name").replaceAll("[^\\w.-]+", "-").replaceAll("^[.-]+|-+$", "");
        return (stem.isEmpty() ? "group" : stem.substring(0, Math.min(stem.length(), MAX_STEM))) + "-" + row.id();
    }

    private static boolean isManual(OldRow row) {
        return row.number("address_type") != 0;
    }

    private void odd(OldRow row, String problem, String remedy) {
        oddities.accept(new Oddity("group " + row.id() + " " + Words.quote(row.text("app_name")), problem, remedy));
    }
}

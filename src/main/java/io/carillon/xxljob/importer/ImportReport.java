package io.carillon.xxljob.importer;

import io.carillon.xxljob.Imported.Oddity;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What an import did, or in a dry run would do. */
public final class ImportReport {
    public enum Count {
        NEW_GROUPS,
        CHANGED_GROUPS,
        NEW_JOBS,
        CHANGED_JOBS,
        SCRIPT_VERSIONS,
        NEW_USERS,
        DAYS,
        CUT_OVER,
        RESUMED,
        SWITCH_FIRES
    }

    private final Map<Count, Long> counts = new EnumMap<>(Count.class);
    private final List<Oddity> oddities = new ArrayList<>();

    public long count(Count what) {
        return counts.getOrDefault(what, 0L);
    }

    public List<Oddity> oddities() {
        return List.copyOf(oddities);
    }

    ImportReport add(Count what, long more) {
        counts.merge(what, more, Long::sum);
        return this;
    }

    void note(Oddity oddity) {
        oddities.add(oddity);
    }
}

package io.carillon.jobfile;

import io.carillon.input.Phrase;
import java.util.List;

/** What an apply did, or in a dry run would do. {@code unchanged} counts the file's entries that were stored as written. */
public record Applied(
        boolean dryRun,
        long created,
        long updated,
        long deleted,
        long unchanged,
        List<Change> changes,
        List<Phrase> notes) {
    static Applied of(boolean dryRun, JobFile file, List<Change> changes, List<Phrase> notes) {
        long created = count(changes, Change.Verb.CREATE);
        long updated = count(changes, Change.Verb.UPDATE);
        long entries = file.jobsAndFlows().count()
                + file.groups().size()
                + file.calendars().size()
                + file.resources().size();
        return new Applied(
                dryRun,
                created,
                updated,
                count(changes, Change.Verb.DELETE),
                entries - created - updated,
                changes,
                notes);
    }

    private static long count(List<Change> changes, Change.Verb verb) {
        return changes.stream().filter(change -> change.action() == verb).count();
    }
}

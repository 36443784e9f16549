package io.carillon.xxljob.importer;

import io.carillon.core.job.JobName;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.job.JobInput;
import io.carillon.job.JobSave;
import io.carillon.xxljob.Descriptions;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.Imported.Oddity;
import io.carillon.xxljob.importer.ImportStore.Known;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Decides which of the source's jobs are written, under which names and with which children. */
final class JobChoice {
    private record Link(Imported.Job parent, long child) {}

    private static final int CLASHES_SHOWN = 10;

    private final Map<Long, Known> known;
    private final Set<String> groups;
    private final Consumer<Oddity> oddities;
    private final Map<JobName.Key, Long> holders = new HashMap<>();
    private final Map<Long, JobName.Key> keys = new HashMap<>();
    private final Map<Long, List<Long>> children = new HashMap<>();
    private final List<Phrase> clashes = new ArrayList<>();

    JobChoice(Map<Long, Known> known, Set<String> groups, Consumer<Oddity> oddities) {
        this.known = known;
        this.groups = groups;
        this.oddities = oddities;
        known.values().stream().filter(Known::exists).forEach(job -> {
            var key = new JobName.Key(job.group(), job.name());
            holders.put(key, job.id());
            keys.put(job.id(), key);
            children.put(job.id(), job.children());
        });
    }

    /** The jobs that are new, or changed in the source and still follow it. Refuses clashes with other jobs. */
    List<JobSave> saves(List<Imported.Job> source) {
        List<Imported.Job> written = source.stream().filter(this::isWritten).toList();
        link(written, source);
        written.forEach(this::name);
        if (!clashes.isEmpty()) {
            throw new InvalidInput(
                    "",
                    Phrase.of(
                            "xxljob.clashes",
                            clashes.size(),
                            clashes.stream()
                                    .limit(CLASHES_SHOWN)
                                    .reduce((above, below) -> Phrase.of("xxljob.clashLines", above, below))
                                    .orElseThrow()));
        }
        noteDeleted(source);
        return written.stream().map(this::save).toList();
    }

    static String subject(Imported.Job job) {
        return subject(job.id(), job.name());
    }

    static String subject(long id, String name) {
        return "job " + id + " " + Words.quote(name);
    }

    private boolean isWritten(Imported.Job job) {
        Known here = known.get(job.id());
        if (here == null) {
            return groups.contains(job.group());
        }
        if (!job.origin().equals(here.origin())) {
            clashes.add(
                    here.origin() == null
                            ? Phrase.of("xxljob.idTaken", job.id(), Words.quote(job.name()), Words.quote(here.name()))
                            : Phrase.of(
                                    "xxljob.idTakenByImport",
                                    job.id(),
                                    Words.quote(job.name()),
                                    Words.quote(here.name())));
            return false;
        }
        if (job.fingerprint().equals(here.fingerprint())) {
            return false;
        }
        if (!here.followsSource() || !groups.contains(job.group())) {
            odd(job, "changed in XXL-JOB after it was cut over, resumed or deleted here", "left as it is here");
            return false;
        }
        if (here.edited()) {
            odd(job, "changed both here and in XXL-JOB", "XXL-JOB's version taken");
        }
        return true;
    }

    /** An update leaves {@code enabled} alone, so it cannot undo a resume that comes meanwhile. */
    private JobSave save(Imported.Job job) {
        JobName.Key key = Objects.requireNonNull(keys.get(job.id()));
        boolean isNew = !known.containsKey(job.id());
        List<String> childNames = job.children().stream()
                .filter(children.getOrDefault(job.id(), List.of())::contains)
                .map(child -> String.valueOf(keys.get(child)))
                .toList();
        var input = new JobInput(
                "job " + job.id(),
                key.group(),
                key.name(),
                isNew ? false : null,
                job.spec(),
                childNames,
                null,
                Imported.BY);
        return isNew ? JobSave.createAs(job.id(), input) : JobSave.replace(job.id(), input);
    }

    private void name(Imported.Job job) {
        var key = new JobName.Key(job.group(), job.name());
        long holder = holders.computeIfAbsent(key, free -> job.id());
        if (holder != job.id()) {
            Known other = known.get(holder);
            if (other != null && other.origin() == null) {
                // It may well be the same work, which would then be done twice.
                clashes.add(Phrase.of("xxljob.nameTaken", job.id(), Words.quote(job.name()), holder));
            }
            while (holders.computeIfAbsent(key, free -> job.id()) != job.id()) {
                key = new JobName.Key(job.group(), Descriptions.numbered(key.name(), job.id()));
            }
            odd(job, "job " + holder + " of its group has the same description", "named " + Words.quote(key.name()));
        }
        keys.put(job.id(), key);
    }

    /** Links into jobs that run by themselves come last, so that a cycle is cut just before its head. */
    private void link(List<Imported.Job> written, List<Imported.Job> source) {
        Set<Long> heads = source.stream()
                .filter(Imported.Job::running)
                .map(Imported.Job::id)
                .collect(Collectors.toSet());
        written.forEach(job -> children.put(job.id(), new ArrayList<>()));
        List<Link> links = written.stream()
                .flatMap(job -> job.children().stream().map(child -> new Link(job, child)))
                .sorted(Comparator.comparing(link -> heads.contains(link.child())))
                .toList();
        for (Link link : links) {
            if (!children.containsKey(link.child())) {
                odd(link.parent(), "its child " + link.child() + " was deleted here", "left out");
            } else if (reaches(link.child(), link.parent().id())) {
                odd(link.parent(), "its child " + link.child() + " closes a cycle", "that link left out");
            } else {
                Objects.requireNonNull(children.get(link.parent().id())).add(link.child());
            }
        }
    }

    private boolean reaches(long from, long to) {
        Set<Long> seen = new HashSet<>(List.of(from));
        Deque<Long> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            children.getOrDefault(open.pop(), List.of()).stream()
                    .filter(seen::add)
                    .forEach(open::push);
        }
        return seen.contains(to);
    }

    private void noteDeleted(List<Imported.Job> source) {
        Set<Long> ids = source.stream().map(Imported.Job::id).collect(Collectors.toSet());
        known.values().stream()
                .filter(job -> job.followsSource() && !ids.contains(job.id()))
                .forEach(job -> oddities.accept(
                        new Oddity(subject(job.id(), job.name()), "is no longer in XXL-JOB", "left paused")));
    }

    private void odd(Imported.Job job, String problem, String remedy) {
        oddities.accept(new Oddity(subject(job), problem, remedy));
    }
}

package io.carillon.jobfile;

import io.carillon.core.Work;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.core.job.JobNameStore;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.job.JobInput;
import io.carillon.platform.auth.Role;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Marks a file's entries with its source once they are saved, or refuses a change to another source's. */
record Marking(Work work, ApplyOrder order, List<Change> changes) {
    /** Adds each new mark to the changes. */
    Future<?> run(JobKind kind, List<JobInput> inputs) {
        return JobNameStore.find(
                        work.tx(), kind, inputs.stream().map(JobInput::key).toList())
                .compose(names -> SourceStore.marks(
                                work.tx(),
                                names.values().stream().map(JobName::id).toList())
                        .map(marks -> toMark(kind, inputs, names, marks)))
                .compose(ids ->
                        ids.isEmpty() ? Future.succeededFuture(0) : SourceStore.mark(work.tx(), ids, order.source()));
    }

    /**
     * For groups, calendars and resources, whose marks are not shown. An unchanged one is adopted only by an
     * administrator, since no other right to it has been checked.
     */
    Future<?> run(Entry.Kind kind, List<String> names) {
        if (names.isEmpty()) {
            return Future.succeededFuture();
        }
        Set<String> changed = changes.stream()
                .filter(change -> change.kind().equals(Words.of(kind)))
                .map(Change::name)
                .collect(Collectors.toSet());
        return SourceStore.marks(work.tx(), kind, names).compose(marks -> {
            List<String> toMark = new ArrayList<>();
            for (String name : names) {
                String mark = marks.get(name);
                if (mark != null && order.isForeign(mark) && !order.takeOver()) {
                    if (changed.contains(name)) {
                        String field = Words.of(kind) + "s[" + names.indexOf(name) + "].name";
                        throw Refusal.conflict(new InvalidInput(
                                field, Phrase.of("jobfile.otherSource", Words.quote(name), Words.quote(mark))));
                    }
                } else if (!Objects.equals(mark, order.source())
                        && (changed.contains(name) || work.who().administrator())) {
                    toMark.add(name);
                }
            }
            return toMark.isEmpty() || order.dryRun()
                    ? Future.succeededFuture(0)
                    : SourceStore.mark(work.tx(), kind, toMark, order.source());
        });
    }

    private List<Long> toMark(
            JobKind kind, List<JobInput> inputs, Map<JobName.Key, JobName> names, Map<Long, String> marks) {
        Map<String, Integer> positions = new HashMap<>();
        for (int i = 0; i < changes.size(); i++) {
            if (changes.get(i).kind().equals(Words.of(kind))) {
                positions.put(changes.get(i).name(), i);
            }
        }
        List<Long> ids = new ArrayList<>();
        for (JobInput input : inputs) {
            JobName name = Objects.requireNonNull(names.get(input.key()));
            String mark = marks.get(name.id());
            Integer position = positions.get(input.key().toString());
            if (mark != null && order.isForeign(mark) && !order.takeOver()) {
                if (position != null) {
                    throw Refusal.conflict(input.invalid(
                            "name", Phrase.of("jobfile.otherSource", kind.named(input.key()), Words.quote(mark))));
                }
            } else if (!Objects.equals(mark, order.source())) {
                work.who().require(Role.EDITOR, name.groupId(), kind.named(input.key()));
                ids.add(name.id());
                Change.Field field = new Change.Field("source", mark, order.source(), false);
                if (position == null) {
                    changes.add(new Change(
                            Change.Verb.UPDATE, Words.of(kind), input.key().toString(), List.of(field)));
                } else {
                    changes.set(position, changes.get(position).with(field));
                }
            }
        }
        return ids;
    }
}

package io.carillon.jobfile;

import io.carillon.calendar.CalendarStore;
import io.carillon.core.Work;
import io.carillon.core.group.Group;
import io.carillon.core.group.GroupSettings;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.core.job.NamedCalendar;
import io.carillon.flow.FlowServices;
import io.carillon.flow.FlowView;
import io.carillon.flow.definition.FlowInput;
import io.carillon.flow.definition.FlowSave;
import io.carillon.group.GroupInput;
import io.carillon.group.Groups;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.job.JobInput;
import io.carillon.job.JobSave;
import io.carillon.job.JobView;
import io.carillon.job.JobWarnings;
import io.carillon.resource.Resource;
import io.carillon.resource.ResourceStore;
import io.carillon.schedule.calendar.WorkCalendar;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One attempt at applying a file. Each kind comes before those that may name it, and what is unchanged is not locked. */
final class ApplyPass {
    private final Inventory stored;
    private final Work work;
    private final JobFile file;
    private final List<Change> changes = new ArrayList<>();
    private final List<Phrase> notes = new ArrayList<>();

    ApplyPass(Inventory stored, JobFile file) {
        this.stored = stored;
        this.work = stored.work();
        this.file = file;
    }

    Future<Applied> run(ApplyOrder order) {
        Marking marking = new Marking(work, order, changes);
        return groups().compose(done -> calendars())
                .compose(done -> resources())
                .compose(done -> marking.run(
                        Entry.Kind.GROUP,
                        file.groups().stream().map(GroupInput::name).toList()))
                .compose(done -> marking.run(
                        Entry.Kind.CALENDAR,
                        file.calendars().stream().map(NamedCalendar::name).toList()))
                .compose(done -> marking.run(
                        Entry.Kind.RESOURCE,
                        file.resources().stream().map(Resource::name).toList()))
                .compose(done -> jobs())
                .compose(done -> flows())
                .compose(done -> marking.run(JobKind.JOB, file.jobs()))
                .compose(done -> marking.run(
                        JobKind.FLOW, file.flows().stream().map(FlowInput::job).toList()))
                .compose(done -> order.prune()
                        ? new Pruning(stored, file, order).run()
                        : Future.succeededFuture(List.<Change>of()))
                .map(deletions -> {
                    changes.addAll(deletions);
                    return Applied.of(order.dryRun(), file, List.copyOf(changes), List.copyOf(notes));
                });
    }

    private Future<Void> groups() {
        return stored.groups(file.groupNames())
                .compose(found -> each(file.groups(), "groups", group -> group(group, found.get(group.name()))));
    }

    private Future<?> group(GroupInput input, @Nullable Group before) {
        Groups groups = stored.definitions().groups();
        GroupSettings settings = before == null ? input.settings() : input.over(before.settings());
        Entry after = Entry.of(input.name(), settings);
        if (before == null) {
            if (input.token() == null) {
                notes.add(Phrase.of("jobfile.getToken", input.name()));
            }
            note(null, after);
            return groups.create(work, input);
        }
        if (input.token() != null) {
            // Otherwise each deploy would bring back a token that was rotated away after a leak.
            notes.add(Phrase.of("jobfile.keepsToken", input.name()));
        }
        return note(Entry.of(before.name(), before.settings()), after)
                ? groups.update(work, input.name(), settings)
                : Future.succeededFuture();
    }

    private Future<Void> calendars() {
        return CalendarStore.named(work.tx(), file.calendars().stream().map(NamedCalendar::name))
                .compose(found -> each(file.calendars(), "calendars", calendar -> {
                    WorkCalendar days = found.get(calendar.name());
                    Entry before = days == null ? null : Entry.of(new NamedCalendar(calendar.name(), days));
                    return note(before, Entry.of(calendar))
                            ? stored.definitions().flows().calendars().put(work, calendar)
                            : Future.succeededFuture();
                }));
    }

    private Future<Void> resources() {
        if (file.resources().isEmpty()) {
            return Future.succeededFuture();
        }
        return ResourceStore.all(work.tx())
                .map(all -> all.stream().collect(Collectors.toMap(Resource::name, Entry::of)))
                .compose(before -> each(
                        file.resources(),
                        "resources",
                        resource -> note(before.get(resource.name()), Entry.of(resource))
                                ? stored.definitions().resources().put(work, resource, null)
                                : Future.succeededFuture()));
    }

    private Future<?> jobs() {
        return stored.named(JobKind.JOB, file.jobs().stream())
                .compose(stored::jobs)
                .map(views -> views.stream().collect(Collectors.toMap(Entry::key, view -> view)))
                .compose(before -> stored.offLoop(() -> jobSaves(before))
                        .compose(this::saveJobs)
                        .compose(saved -> stored.offLoop(() -> {
                            for (JobView after : saved) {
                                JobView old = before.get(Entry.key(after));
                                note(old == null ? null : Entry.of(old), Entry.of(after));
                            }
                            return saved;
                        })));
    }

    private List<JobSave> jobSaves(Map<JobName.Key, JobView> before) {
        List<JobSave> saves = new ArrayList<>();
        for (JobInput input : file.jobs()) {
            JobView old = before.get(input.key());
            if (old == null) {
                saves.add(JobSave.create(input));
            } else if (!Entry.same(input, old)) {
                saves.add(JobSave.replace(old.job().id(), input));
            }
        }
        return saves;
    }

    private Future<List<JobView>> saveJobs(List<JobSave> saves) {
        if (saves.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return stored.definitions()
                .jobs()
                .saver()
                .save(work, saves)
                .compose(saved -> JobWarnings.notes(work.tx(), saved)
                        .onSuccess(notes::addAll)
                        .map(saved))
                .compose(saved -> stored.definitions().jobs().queries().views(work, saved));
    }

    private Future<Void> flows() {
        return stored.named(JobKind.FLOW, file.flows().stream().map(FlowInput::job))
                .compose(stored::flows)
                .map(views -> views.stream().collect(Collectors.toMap(view -> Entry.key(view.flow()), view -> view)))
                .compose(before -> {
                    List<FlowInput> flows = FlowInput.inDependencyOrder(file.flows());
                    Map<JobName.Key, Long> ids = new HashMap<>();
                    before.forEach((key, view) -> ids.put(key, view.flow().job().id()));
                    Future<?> reserved = Future.succeededFuture();
                    for (FlowInput flow : FlowInput.namedTooEarly(flows)) {
                        if (!ids.containsKey(flow.job().key())) {
                            reserved = reserved.compose(done -> stored.definitions()
                                            .flows()
                                            .saver()
                                            .save(work, FlowSave.create(flow.standIn())))
                                    .map(made -> ids.put(flow.job().key(), made.id()));
                        }
                    }
                    return reserved.compose(done -> from(
                            0,
                            flows,
                            i -> flows.get(i).job().path(),
                            flow -> flow(
                                    flow,
                                    ids.get(flow.job().key()),
                                    before.get(flow.job().key()))));
                });
    }

    private Future<?> flow(FlowInput input, @Nullable Long id, @Nullable FlowView before) {
        if (before != null && Entry.same(input, before)) {
            return Future.succeededFuture();
        }
        FlowServices flows = stored.definitions().flows();
        return flows.saver()
                .save(work, new FlowSave(input, id))
                .compose(flow -> flows.queries().views(work, List.of(flow)))
                .map(after -> note(before == null ? null : Entry.of(before), Entry.of(after.get(0))));
    }

    /** Gives whether the two differ. */
    private boolean note(@Nullable Entry before, Entry after) {
        return Change.between(before, after).map(changes::add).orElse(false);
    }

    /** One after the other. A refused value is given the place of its entry in the file. */
    private static <T> Future<Void> each(List<T> entries, String list, Function<T, Future<?>> save) {
        return from(0, entries, i -> list + "[" + i + "]", save);
    }

    private static <T> Future<Void> from(
            int first, List<T> entries, IntFunction<String> place, Function<T, Future<?>> save) {
        for (int i = first; i < entries.size(); i++) {
            String path = place.apply(i);
            int next = i + 1;
            Future<?> saved = Future.succeededFuture(entries.get(i))
                    .compose(entry -> save.apply(entry).mapEmpty());
            // Going on in the loop keeps a long list of unchanged entries off the stack.
            if (!saved.succeeded()) {
                return saved.compose(
                        done -> from(next, entries, place, save),
                        failure -> Future.failedFuture(
                                failure instanceof InvalidInput invalid
                                                && !invalid.field().startsWith(path)
                                        ? invalid.under(path)
                                        : failure));
            }
        }
        return Future.succeededFuture();
    }
}

package io.carillon.calendar;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobDraft;
import io.carillon.core.job.JobEdit;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.NamedCalendar;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.carillon.schedule.calendar.WorkCalendar;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads, saves and deletes calendars. */
public final class Calendars {
    private record Change(boolean isNew, WorkCalendar before, WorkCalendar after) {}

    private final Backend backend;

    public Calendars(Backend backend) {
        this.backend = backend;
    }

    /** By name, without their users. */
    public Future<Page<CalendarView>> list(Paging paging) {
        return backend.database().session(tx -> CalendarStore.list(tx, paging));
    }

    public Future<CalendarView> get(Principal who, String name) {
        return backend.database().session(tx -> get(new Work(tx, who), name));
    }

    public Future<CalendarView> get(Work work, String name) {
        return CalendarStore.find(work.tx(), name)
                .map(found -> existing(name, found))
                .compose(stored -> CalendarStore.users(work.tx(), name)
                        .map(users -> new CalendarView(
                                stored.calendar(),
                                stored.version(),
                                stored.updatedAt(),
                                users.stream()
                                        .filter(user -> work.who()
                                                .may(Role.VIEWER, user.name().groupId()))
                                        .toList(),
                                users.stream()
                                        .allMatch(user -> work.who()
                                                .may(Role.EDITOR, user.name().groupId())))));
    }

    public Future<Void> create(Work work, NamedCalendar calendar) {
        work.who().require(Permission.EDITOR);
        return CalendarStore.insert(work.tx(), calendar)
                .compose(inserted -> inserted
                        ? work.audit(auditLine(work, "create", calendar.name())
                                .with(null, calendar.days().toMap()))
                        : Future.failedFuture(Refusal.conflict(new InvalidInput(
                                "name", Phrase.of("calendar.nameTaken", Words.quote(calendar.name()))))));
    }

    /** Creates or replaces it, and gives whether anything changed. */
    public Future<Boolean> put(Work work, NamedCalendar calendar) {
        return put(work, calendar, null);
    }

    /** With a version, only if that is still the stored one. */
    public Future<Boolean> put(Work work, NamedCalendar calendar, @Nullable Integer version) {
        return change(work, calendar.name(), version, before -> calendar.days())
                .map(change -> change.isNew() || !change.after().equals(change.before()));
    }

    /** Creates the calendar if need be. */
    Future<CalendarImport.Effect> load(Work work, String name, @Nullable Integer version, CalendarImport dates) {
        return change(work, name, version, dates::applyTo).map(change -> dates.effect(change.before(), change.after()));
    }

    Future<Optional<CalendarView>> find(String name) {
        return backend.database().session(tx -> CalendarStore.find(tx, name));
    }

    public Future<Void> delete(Work work, String name) {
        work.who().require(Permission.EDITOR);
        return CalendarStore.lock(work.tx(), name)
                .map(found -> existing(name, found))
                .compose(stored -> CalendarStore.users(work.tx(), name).compose(users -> {
                    if (!users.isEmpty()) {
                        Phrase first = describe(work.who(), users.get(0));
                        throw Refusal.conflict(Phrase.of(
                                "calendar.inUse",
                                Words.quote(name),
                                users.size() > 1 ? Phrase.of("calendar.andMore", first, users.size() - 1) : first));
                    }
                    return work.audit(auditLine(work, "delete", name)
                            .with(stored.calendar().days().toMap(), null));
                }))
                .compose(audited -> CalendarStore.delete(work.tx(), name));
    }

    /** Its users are locked first, since the save of a job takes the job's lock before the calendar's. */
    private Future<Change> change(Work work, String name, @Nullable Integer version, UnaryOperator<WorkCalendar> edit) {
        work.who().require(Permission.EDITOR);
        return CalendarStore.users(work.tx(), name)
                .compose(users -> lockScheduled(work, users))
                .compose(locked -> CalendarStore.lock(work.tx(), name))
                .compose(found -> {
                    if (version != null
                            && !version.equals(found.map(CalendarView::version).orElse(0))) {
                        throw Refusal.conflict(
                                new InvalidInput("version", Phrase.of("calendar.changedMeanwhile", Words.quote(name))));
                    }
                    WorkCalendar before = days(found);
                    NamedCalendar after = new NamedCalendar(name, edit.apply(before));
                    Change change = new Change(found.isEmpty(), before, after.days());
                    if (found.isEmpty()) {
                        return create(work, after).map(change);
                    }
                    return after.days().equals(before)
                            ? Future.succeededFuture(change)
                            : replace(work, before, after).map(change);
                });
    }

    static WorkCalendar days(Optional<CalendarView> found) {
        return found.map(stored -> stored.calendar().days()).orElse(WorkCalendar.PLAIN_WEEK);
    }

    private Future<Void> replace(Work work, WorkCalendar before, NamedCalendar after) {
        return CalendarStore.users(work.tx(), after.name())
                .compose(users -> {
                    users.forEach(user -> requireEditor(work.who(), user));
                    return lockScheduled(work, users);
                })
                .compose(jobs ->
                        CalendarStore.update(work.tx(), after).compose(updated -> reschedule(work, jobs.values())))
                .compose(rescheduled -> work.audit(auditLine(work, "update", after.name())
                        .with(before.toMap(), after.days().toMap())))
                .compose(audited -> CalendarWatchVerticle.check(work.tx(), backend));
    }

    private Future<?> reschedule(Work work, Collection<Job> jobs) {
        List<JobEdit> edits = jobs.stream()
                .filter(job -> job.status() != Job.Status.DELETED)
                .map(job -> new JobEdit(job, JobDraft.of(job), true, null))
                .toList();
        return edits.isEmpty()
                ? Future.succeededFuture()
                : backend.writer().update(work.tx(), edits).map(work::awaiting);
    }

    private Future<Map<Long, Job>> lockScheduled(Work work, List<CalendarView.User> users) {
        return backend.writer()
                .lock(
                        work.tx(),
                        users.stream()
                                .filter(CalendarView.User::scheduled)
                                .map(user -> user.name().id())
                                .toList());
    }

    private static void requireEditor(Principal who, CalendarView.User user) {
        if (!who.may(Role.EDITOR, user.name().groupId())) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN, Phrase.of("calendar.usedByOthers", describe(who, user), who.name()));
        }
    }

    private static Phrase describe(Principal who, CalendarView.User user) {
        if (!who.may(Role.VIEWER, user.name().groupId())) {
            return user.kind() == JobKind.FLOW ? Phrase.of("calendar.hiddenFlow") : Phrase.of("calendar.hiddenJob");
        }
        return user.kind() == JobKind.FLOW
                ? Phrase.of("calendar.theFlow", user.name().key())
                : Phrase.of("calendar.theJob", user.name().key());
    }

    private static CalendarView existing(String name, Optional<CalendarView> found) {
        return found.orElseThrow(() -> Refusal.notFound(Phrase.of("calendar.named", Words.quote(name))));
    }

    private static AuditEntry auditLine(Work work, String action, String name) {
        return new AuditEntry(work.who().name(), action, "calendar/" + name, name, null, null, null);
    }
}

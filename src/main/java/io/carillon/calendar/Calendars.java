package io.carillon.calendar;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobDraft;
import io.carillon.core.job.JobEdit;
import io.carillon.core.job.NamedCalendar;
import io.carillon.input.InvalidInput;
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

/** Reads, saves and deletes calendars. */
public final class Calendars {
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
                                stored.updatedAt(),
                                users.stream()
                                        .filter(user -> work.who()
                                                .may(Role.VIEWER, user.name().groupId()))
                                        .toList())));
    }

    public Future<Void> create(Work work, NamedCalendar calendar) {
        work.who().require(Permission.EDITOR);
        return CalendarStore.insert(work.tx(), calendar)
                .compose(inserted -> inserted
                        ? work.audit(auditLine(work, "create", calendar.name())
                                .with(null, calendar.days().toMap()))
                        : Future.failedFuture(Refusal.conflict(new InvalidInput(
                                "name", "there already is a calendar " + Words.quote(calendar.name())))));
    }

    /** Creates or replaces it, and gives whether anything changed. */
    public Future<Boolean> put(Work work, NamedCalendar calendar) {
        return change(work, calendar.name(), before -> calendar.days());
    }

    /** Creates the calendar if need be, and gives whether anything changed. */
    public Future<Boolean> load(Work work, String name, CalendarImport dates) {
        return change(work, name, dates::applyTo);
    }

    /** What {@link #load} would make of the calendar. */
    public Future<NamedCalendar> rehearse(String name, CalendarImport dates) {
        return backend.database()
                .session(tx -> CalendarStore.find(tx, name))
                .map(found -> new NamedCalendar(
                        name,
                        dates.applyTo(
                                found.map(stored -> stored.calendar().days()).orElse(WorkCalendar.PLAIN_WEEK))));
    }

    public Future<Void> delete(Work work, String name) {
        work.who().require(Permission.EDITOR);
        return CalendarStore.lock(work.tx(), name)
                .map(found -> existing(name, found))
                .compose(stored -> CalendarStore.users(work.tx(), name).compose(users -> {
                    if (!users.isEmpty()) {
                        String more = users.size() > 1 ? " and " + (users.size() - 1) + " more" : "";
                        throw Refusal.conflict("The calendar " + Words.quote(name) + " is used by "
                                + describe(work.who(), users.get(0)) + more);
                    }
                    return work.audit(auditLine(work, "delete", name)
                            .with(stored.calendar().days().toMap(), null));
                }))
                .compose(audited -> CalendarStore.delete(work.tx(), name));
    }

    /** Its users are locked first, since the save of a job takes the job's lock before the calendar's. */
    private Future<Boolean> change(Work work, String name, UnaryOperator<WorkCalendar> edit) {
        work.who().require(Permission.EDITOR);
        return CalendarStore.users(work.tx(), name)
                .compose(users -> lockScheduled(work, users))
                .compose(locked -> CalendarStore.lock(work.tx(), name))
                .compose(found -> {
                    WorkCalendar before =
                            found.map(stored -> stored.calendar().days()).orElse(WorkCalendar.PLAIN_WEEK);
                    NamedCalendar after = new NamedCalendar(name, edit.apply(before));
                    if (found.isEmpty()) {
                        return create(work, after).map(true);
                    }
                    return after.days().equals(before)
                            ? Future.succeededFuture(false)
                            : replace(work, before, after).map(true);
                });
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
                        .with(before.toMap(), after.days().toMap())));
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
                    Refusal.Kind.FORBIDDEN,
                    "The calendar is used by " + describe(who, user) + ", which " + who.name() + " may not edit");
        }
    }

    private static String describe(Principal who, CalendarView.User user) {
        return who.may(Role.VIEWER, user.name().groupId())
                ? "the " + Words.of(user.kind()) + " " + user.name().key()
                : "a " + Words.of(user.kind()) + " of another group";
    }

    private static CalendarView existing(String name, Optional<CalendarView> found) {
        return found.orElseThrow(() -> Refusal.notFound("calendar " + Words.quote(name)));
    }

    private static AuditEntry auditLine(Work work, String action, String name) {
        return new AuditEntry(work.who().name(), action, "calendar/" + name, name, null, null, null);
    }
}

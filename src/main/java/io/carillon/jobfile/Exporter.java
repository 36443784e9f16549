package io.carillon.jobfile;

import io.carillon.calendar.CalendarStore;
import io.carillon.calendar.CalendarView;
import io.carillon.core.Work;
import io.carillon.core.group.Group;
import io.carillon.core.group.GroupStore;
import io.carillon.core.group.GroupView;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.NamedCalendar;
import io.carillon.core.job.ShownSettings;
import io.carillon.flow.FlowView;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.job.JobView;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.http.Paging;
import io.carillon.resource.Resource;
import io.carillon.resource.ResourceStore;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives what is stored as a job file, sorted by name so that two exports of the same state are the same. */
public record Exporter(Definitions definitions) {
    private static final Paging ALL = new Paging(JobFile.MAX_OTHERS, null);

    /** The named groups with the calendars and resources that they use; with no names, everything that the principal may see. */
    public Future<Map<String, Object>> export(Principal who, List<String> groupNames) {
        who.require(Permission.VIEWER);
        return definitions.backend().database().session(tx -> {
            Inventory stored = new Inventory(definitions, new Work(tx, who));
            return groups(stored, groupNames).compose(groups -> contents(stored, groups, groupNames.isEmpty()));
        });
    }

    private static Future<List<Group>> groups(Inventory stored, List<String> names) {
        if (names.isEmpty()) {
            return GroupStore.list(stored.work().tx(), stored.work().who().scope(Role.VIEWER), ALL)
                    .map(page -> Inventory.whole(page.map(GroupView::group), Phrase.of("jobfile.groups")));
        }
        return stored.groups(names)
                .map(found -> names.stream()
                        .distinct()
                        .map(name -> Optional.ofNullable(found.get(name))
                                .orElseThrow(() -> Refusal.notFound(Phrase.of("job.group", Words.quote(name)))))
                        .toList());
    }

    private static Future<Map<String, Object>> contents(Inventory stored, List<Group> groups, boolean everything) {
        return stored.all(JobKind.JOB, groups, 1)
                .compose(stored::jobs)
                .compose(jobs -> stored.all(JobKind.FLOW, groups, 1)
                        .compose(stored::flows)
                        .compose(flows -> (everything ? allCalendars(stored) : usedCalendars(stored, jobs, flows))
                                .compose(calendars -> resources(stored, jobs, everything)
                                        .compose(resources -> stored.offLoop(
                                                () -> file(groups, calendars, resources, jobs, flows))))));
    }

    private static Future<List<Resource>> resources(Inventory stored, List<JobView> jobs, boolean everything) {
        Set<String> used = jobs.stream()
                .flatMap(view -> view.job().spec().sharing().resources().stream())
                .collect(Collectors.toSet());
        return ResourceStore.all(stored.work().tx())
                .map(all -> all.stream()
                        .filter(resource -> everything || used.contains(resource.name()))
                        .toList());
    }

    private static Future<List<NamedCalendar>> allCalendars(Inventory stored) {
        return CalendarStore.list(stored.work().tx(), ALL)
                .map(page -> Inventory.whole(page.map(CalendarView::calendar), Phrase.of("jobfile.calendars")));
    }

    private static Future<List<NamedCalendar>> usedCalendars(
            Inventory stored, List<JobView> jobs, List<FlowView> flows) {
        Stream<@Nullable String> names = Stream.concat(
                Stream.concat(jobs.stream(), flows.stream().map(FlowView::flow))
                        .map(view -> view.job().spec().calendar()),
                flows.stream()
                        .map(FlowView::definition)
                        .filter(Objects::nonNull)
                        .map(definition -> definition.businessDate().calendar()));
        return CalendarStore.named(stored.work().tx(), names)
                .map(found -> found.entrySet().stream()
                        .map(calendar -> new NamedCalendar(calendar.getKey(), calendar.getValue()))
                        .toList());
    }

    private static Map<String, Object> file(
            List<Group> groups,
            List<NamedCalendar> calendars,
            List<Resource> resources,
            List<JobView> jobs,
            List<FlowView> flows) {
        jobs.forEach(job -> requireReadable(job, true));
        flows.forEach(flow -> requireReadable(flow.flow(), flow.definition() != null));
        Map<String, Object> file = new LinkedHashMap<>();
        file.put("groups", sorted(groups.stream().map(group -> Entry.of(group.name(), group.settings()))));
        file.put("calendars", sorted(calendars.stream().map(Entry::of)));
        if (!resources.isEmpty()) {
            file.put("resources", sorted(resources.stream().map(Entry::of)));
        }
        file.put("jobs", sorted(jobs.stream().map(Entry::of)));
        file.put("flows", sorted(flows.stream().map(Entry::of)));
        return file;
    }

    /** Leaving it out instead would have the next prune delete it. */
    private static void requireReadable(JobView view, boolean stepsReadable) {
        if (view.job().problem() != null || !stepsReadable) {
            throw Refusal.conflict(Phrase.of("jobfile.unreadable", Entry.key(view)));
        }
    }

    private static List<Object> sorted(Stream<Entry> entries) {
        return entries.sorted(Comparator.comparing(Entry::name))
                .map(Entry::brief)
                .map(ShownSettings::of)
                .map(Variables::escape)
                .toList();
    }
}

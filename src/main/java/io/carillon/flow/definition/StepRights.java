package io.carillon.flow.definition;

import io.carillon.core.Work;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobRights;
import io.carillon.core.job.JobStore;
import io.carillon.core.job.Placeholders;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The right to start a flow's steps, down through its sub-flows, and to put text into their parameters. */
public record StepRights(JobStore jobs, FlowVersionStore versions) {
    private record Use(FlowStep step, Job job) {
        boolean quotes(String placeholder) {
            return Placeholders.uses(step.paramFor(job), placeholder);
        }

        boolean takesMessage() {
            return quotes("message") || step.shardsFrom() != null;
        }
    }

    /** Refuses unless the principal may start every step, and with {@code setsParam} give them a flow parameter. */
    public Future<Void> requireToRun(Work work, FlowVersion version, boolean setsParam) {
        return uses(work.tx(), version).map(uses -> {
            // A step that is given the flow parameter can pass it on in its message, so those that take one count too.
            if (setsParam && uses.stream().anyMatch(use -> use.quotes("flowParam"))) {
                requireToFill(work.who(), uses);
            }
            for (Use use : uses) {
                if (!work.who().may(Role.OPERATOR, use.job().groupId())) {
                    throw new Refusal(
                            Refusal.Kind.FORBIDDEN,
                            Phrase.of(
                                    "flow.mayNotRunStep",
                                    Words.quote(use.step().name()),
                                    work.who().name()));
                }
            }
            return null;
        });
    }

    /** An event's message can become the parameter of a later step, which for a {@code command} job is a command. */
    public Future<?> requireToSendMessage(Work work, int groupId, String event) {
        if (work.who().administrator()) {
            return Future.succeededFuture();
        }
        return FlowJobStore.waitingFor(work.tx(), groupId, event)
                .compose(flowIds -> versions.current(work.tx(), flowIds))
                .compose(flows -> Future.all(flows.values().stream()
                        .map(version -> uses(work.tx(), version).map(uses -> {
                            if (uses.stream().anyMatch(Use::takesMessage)) {
                                requireToFill(work.who(), uses);
                            }
                            return uses;
                        }))
                        .toList()));
    }

    private static void requireToFill(Principal who, List<Use> uses) {
        uses.stream()
                .filter(use -> use.quotes("flowParam") || use.takesMessage())
                .forEach(use -> JobRights.requireToSetParam(who, use.job()));
    }

    private Future<List<Use>> uses(Tx tx, FlowVersion top) {
        return versions.withSubFlows(tx, top.subFlows()).compose(below -> {
            List<FlowVersion> all =
                    Stream.concat(Stream.of(top), below.values().stream()).toList();
            return jobs.current(
                            tx,
                            all.stream()
                                    .flatMap(version -> version.usedJobs().stream())
                                    .collect(Collectors.toSet()))
                    .map(byId ->
                            all.stream().flatMap(version -> uses(version, byId)).toList());
        });
    }

    private static Stream<Use> uses(FlowVersion version, Map<Long, Job> jobs) {
        return IntStream.range(0, version.graph().size())
                .filter(position -> version.graph().step(position).fires())
                .boxed()
                .flatMap(position -> Stream.ofNullable(jobs.get(version.jobIds().get(position)))
                        .map(job -> new Use(version.graph().step(position), job)));
    }
}

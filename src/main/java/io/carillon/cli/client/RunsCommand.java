package io.carillon.cli.client;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "List, show, kill and rerun runs, and read their logs.")
public final class RunsCommand {
    @Command(description = "List runs, newest first.")
    int list(
            @Option(names = "--job", paramLabel = "JOB", description = Named.HELP) @Nullable String job,
            @Option(names = "--group", paramLabel = "NAME", description = "Only this group's.") @Nullable String group,
            @Option(names = "--state", paramLabel = "STATES", description = "Such as running, or failed,lost.")
                    @Nullable
                    String state,
            @Option(names = "--fire", paramLabel = "ID", description = "Only this fire's.") @Nullable Long fire,
            @Option(names = "--from", paramLabel = "INSTANT", description = "Scheduled at or after this.") @Nullable
                    String from,
            @Option(names = "--to", paramLabel = "INSTANT", description = "Scheduled before this.") @Nullable String to,
            @Option(names = "--limit", paramLabel = "N", defaultValue = "20", description = "Default: 20.") int limit,
            @Mixin Client client) {
        return client.run((api, out) -> {
            String jobId = job == null ? null : Named.JOB.id(api, job);
            Map<String, Object> filters =
                    Api.fields("job", jobId, "group", group, "state", state, "fire", fire, "from", from, "to", to);
            return out.list(
                    api.list("runs", filters, limit),
                    "ID,JOB,STATE,SCHEDULED,TOOK,SHARD,TRY,MESSAGE",
                    RunsCommand::row);
        });
    }

    @Command(description = "Show a run.")
    int show(@Parameters(paramLabel = "RUN", description = "Its id.") long id, @Mixin Client client) {
        return client.run((api, out) -> {
            Item run = api.get("runs/" + id);
            return out.show(run, () -> out.details(run));
        });
    }

    @Command(description = "Print a run's log, always as text.")
    int log(
            @Parameters(paramLabel = "RUN", description = "Its id.") long id,
            @Option(
                            names = {"-f", "--follow"},
                            description = "Go on until the run ends.")
                    boolean follow,
            @Option(names = "--raw", description = "Let control codes, such as colours, through.") boolean raw,
            @Mixin Client client) {
        return client.run((api, out) -> {
            LogPrinter log = new LogPrinter(api, out, String.valueOf(id), raw);
            if (follow) {
                // Following sits out an outage, but a wrong address should be told at once.
                api.get("runs/" + id);
                log.follow(new Wait());
            } else {
                log.print();
            }
            return Exit.OK;
        });
    }

    @Command(description = "Stop a run, or cancel it if it has not started.")
    int kill(
            @Parameters(paramLabel = "RUN", description = "Its id.") long id,
            @Option(names = "--fire", description = "The id is a fire's: stop all its shards.") boolean fire,
            @Option(names = "--force", description = "End it now, though its handler may go on.") boolean force,
            @Option(names = "--reason", paramLabel = "TEXT", description = "Why; kept on record.") @Nullable
                    String reason,
            @Mixin Client client) {
        return client.run((api, out) -> out.show(
                api.post((fire ? "fires/" : "runs/") + id + "/kill", Api.fields("force", force, "reason", reason)),
                () -> out.line(
                        (fire ? "Fire " : "Run ") + id + (force ? " was ended by force" : " was asked to stop"))));
    }

    @Command(description = "Run a run's shard again, or those of a fire that did not succeed.")
    int rerun(
            @Parameters(paramLabel = "RUN", description = "Its id.") long id,
            @Option(names = "--fire", description = "The id is a fire's: repeat its shards that did not succeed.")
                    boolean fire,
            @Option(names = "--whole", description = "The id is a fire's: repeat all of it, as a new fire.")
                    boolean whole,
            @Mixin WorkOrder work,
            @Mixin Wait wait,
            @Mixin Client client) {
        boolean ofFire = fire || whole;
        return client.run((api, out) -> {
            boolean waits = wait.start();
            Item made = api.post(
                    (ofFire ? "fires/" : "runs/") + id + "/rerun",
                    work.keyed(Api.fields("onlyUnsuccessful", ofFire ? !whole : null)));
            String told = "The work goes on in fire " + made.text("fireId");
            if (!waits) {
                return out.show(made, () -> out.line(told));
            }
            out.remark(told);
            return new FireWatch(api, out, wait).follow(made.text("fireId"));
        });
    }

    static final class Period {
        @Option(names = "--from", required = true, paramLabel = "INSTANT", description = "Scheduled at or after this.")
        String from = "";

        @Option(names = "--to", required = true, paramLabel = "INSTANT", description = "Scheduled before this.")
        String to = "";
    }

    @Command(name = "rerun-all", description = "Make up for all that did not succeed between two instants.")
    int rerunAll(
            @Mixin Period period,
            @Option(names = "--job", paramLabel = "JOB", description = Named.HELP) @Nullable String job,
            @Option(names = "--group", paramLabel = "NAME", description = "Only this group's.") @Nullable String group,
            @Option(names = "--state", paramLabel = "STATES", description = "Default: failed,timed_out,lost,skipped.")
                    @Nullable
                    String state,
            @Option(names = "--tasks", description = "Only delayed tasks, up to 10,000 at a time.") boolean tasks,
            @Option(names = "--dry-run", description = "Only count.") boolean dryRun,
            @Mixin WorkOrder work,
            @Mixin Client client) {
        return client.run((api, out) -> {
            Long jobId = job == null ? null : Long.valueOf(Named.JOB.id(api, job));
            Item summary = api.post(
                    "runs/rerun",
                    work.keyed(Api.fields(
                            "from",
                            period.from,
                            "to",
                            period.to,
                            "job",
                            jobId,
                            "group",
                            group,
                            "state",
                            state,
                            "trigger",
                            tasks ? "task" : null,
                            "dryRun",
                            dryRun)));
            return out.show(summary, () -> {
                out.line((dryRun ? "Fires to run again: " : "Fires run again: ") + summary.text("fires") + ". Jobs: "
                        + summary.text("jobs"));
                if (summary.text("more").equals("true")) {
                    out.line("More tasks match. Repeat this for the rest.");
                }
                if (!summary.list("unexpanded").isEmpty()) {
                    out.line(
                            "Left out, as their schedule has changed: runs " + Text.joined(summary.list("unexpanded")));
                }
            });
        });
    }

    private static List<String> row(Item run) {
        return List.of(
                run.text("id"),
                run.named("jobName"),
                run.text("state"),
                run.time("scheduledAt"),
                run.took(),
                run.text("shardIndex") + "/" + run.text("shardTotal"),
                run.text("attempt"),
                run.text("message"));
    }
}

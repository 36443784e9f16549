package io.carillon.bench;

import io.carillon.bench.Stopwatch.Target;
import io.carillon.testing.CarillonProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The client commands, each from the launch of its JVM to its exit. */
final class CliTimings {
    private static final Target COMMAND = Target.flat(1000);
    private static final Target LARGE_COMMAND = new Target(1000, 3000);
    private static final Target APPLY = new Target(2000, 10_000);
    private static final int SOMETHING_IS_WRONG = 1;

    private final Estate estate;
    private final Stopwatch watch;

    CliTimings(Estate estate, Stopwatch watch) {
        this.estate = estate;
        this.watch = watch;
    }

    void measure(LibraryTimings.Runs runs, NightApiTimings.Line line) {
        String job = estate.group + "/job-1";
        time("`cron`", COMMAND, "cron", "0 30 2 L * ?", "--zone", "Asia/Shanghai");
        time("`jobs show`", COMMAND, "jobs", "show", job);
        time("`jobs trigger --wait`", COMMAND, "jobs", "trigger", job, "--wait");
        time("`jobs list` of 1,000", LARGE_COMMAND, "jobs", "list", "--group", estate.group);
        time("`runs log` of 1 MB", LARGE_COMMAND, "runs", "log", "" + runs.logged());
        String exported = time("`export` of 1,000 jobs", LARGE_COMMAND, "export", "--group", estate.group);
        String file = saved("jobs.yaml", exported.replace(estate.group, estate.named("applied")));
        time("`apply` of 1,000 new jobs", APPLY, "apply", file);
        time("`apply` again", APPLY, "apply", file);
        time("`apply --check`", APPLY, "apply", file, "--check");
        String calendar = saved("days.csv", new CalendarFiles(estate).csv());
        time("`calendars import` of a year", LARGE_COMMAND, "calendars", "import", estate.named("exchange"), calendar);
        night(line);
    }

    private void night(NightApiTimings.Line line) {
        String job = estate.nightGroup + "/expire";
        watch.note(
                "CLI: `tasks set` or `list`",
                COMMAND,
                millis("tasks", "set", job, "order-0-3", "--in", "3h"),
                millis("tasks", "list", job));
        watch.note(
                "CLI: `events post` or `list`",
                COMMAND,
                millis("events", "post", estate.nightGroup, "closed", "--business-date", "" + estate.today),
                millis("events", "list", estate.nightGroup));
        time(
                "`flows trigger --wait` with 20 sub-flows",
                APPLY,
                "flows",
                "trigger",
                estate.nightGroup + "/branches",
                "--wait");
        watch.note(
                "CLI: `resources show` or `flow-runs show`, with 1,000 in line",
                COMMAND,
                millis("resources", "show", line.resource()),
                millis("flow-runs", "show", "" + line.flowRun()));
        watch.note(
                "CLI: `cluster attention`, `runs list --state` or `jobs list --search`",
                COMMAND,
                Time.millisOf(() -> run(SOMETHING_IS_WRONG, "cluster", "attention")),
                millis("runs", "list", "--state", "waiting"),
                millis("jobs", "list", "--search", "job-999"));
    }

    /** Gives what the command printed. */
    private String time(String feature, Target target, String... arguments) {
        long start = Time.now();
        String printed = run(0, arguments);
        watch.note("CLI: " + feature, target, Time.now() - start);
        return printed;
    }

    private double millis(String... arguments) {
        return Time.millisOf(() -> run(0, arguments));
    }

    private String run(int exitCode, String... arguments) {
        try (CarillonProcess command = CarillonProcess.command(arguments)
                .env("CARILLON_URL", estate.api.base())
                .env("CARILLON_TOKEN", estate.api.token())
                .start()) {
            if (command.awaitExit() != exitCode) {
                throw new IllegalStateException(String.join(" ", arguments) + " failed: " + command.stderr());
            }
            return command.stdout();
        }
    }

    private String saved(String name, String text) {
        Path file = estate.stage.executors.directory().resolve(name);
        try {
            return Files.writeString(file, text).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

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

    private final Estate estate;
    private final Stopwatch watch;

    CliTimings(Estate estate, Stopwatch watch) {
        this.estate = estate;
        this.watch = watch;
    }

    void measure(LibraryTimings.Runs runs) {
        String job = estate.group + "/job-1";
        time("`cron`", COMMAND, "cron", "0 30 2 L * ?", "--zone", "Asia/Shanghai");
        time("`jobs show`", COMMAND, "jobs", "show", job);
        time("`jobs trigger --wait`", COMMAND, "jobs", "trigger", job, "--wait");
        time("`jobs list` of 1,000", LARGE_COMMAND, "jobs", "list", "--group", estate.group);
        time("`runs log` of 1 MB", LARGE_COMMAND, "runs", "log", "" + runs.logged());
        String exported = time("`export` of 1,000 jobs", LARGE_COMMAND, "export", "--group", estate.group);
        String file = saved(exported.replace(estate.group, estate.named("applied")));
        time("`apply` of 1,000 new jobs", APPLY, "apply", file);
        time("`apply` again", APPLY, "apply", file);
    }

    /** Gives what the command printed. */
    private String time(String feature, Target target, String... arguments) {
        long start = Time.now();
        try (CarillonProcess command = CarillonProcess.command(arguments)
                .env("CARILLON_URL", estate.api.base())
                .env("CARILLON_TOKEN", estate.api.token())
                .start()) {
            if (command.awaitExit() != 0) {
                throw new IllegalStateException(String.join(" ", arguments) + " failed: " + command.stderr());
            }
            watch.note("CLI: " + feature, target, Time.now() - start);
            return command.stdout();
        }
    }

    private String saved(String text) {
        Path file = estate.stage.executors.directory().resolve("jobs.yaml");
        try {
            return Files.writeString(file, text).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.carillon.cli.client;

import io.carillon.input.Durations;
import io.carillon.input.InvalidInput;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that can wait for an outcome, and the waiting. It outlasts the restart of a node. */
final class Wait {
    private static final Duration OUTAGE = Duration.ofMinutes(1);
    private static final long FIRST_PAUSE_MS = 50;
    private static final long LONGEST_PAUSE_MS = 1000;

    @Option(names = "--wait", description = "Wait for the end, and exit with 0 only on success.")
    boolean asked;

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "Wait at most this long, such as 10m. The work goes on.")
    @Nullable
    String timeout;

    private @Nullable Instant deadline;
    private Instant lastHeard = Instant.now();

    /** Gives whether to wait. Call it before anything is triggered, since it may refuse the options. */
    boolean start() {
        try {
            deadline = timeout == null ? null : Instant.now().plus(Durations.parse(timeout));
        } catch (InvalidInput e) {
            throw new Failure(Exit.BAD_INPUT, "--timeout: " + e.reason());
        }
        return asked || deadline != null;
    }

    /** How long one read may take. Fails once the time is up. */
    Duration patience() {
        Duration left = deadline == null ? Api.PATIENCE : Duration.between(Instant.now(), deadline);
        if (left.isNegative()) {
            throw new Failure(Exit.TIMED_OUT, "no outcome within " + timeout + "; the work goes on");
        }
        return left.compareTo(Api.PATIENCE) < 0 ? left : Api.PATIENCE;
    }

    void heard() {
        lastHeard = Instant.now();
    }

    /** Asks until there is an answer. */
    <T> T until(Supplier<Optional<T>> ask) {
        for (long pause = FIRST_PAUSE_MS; ; pause = Math.min(LONGEST_PAUSE_MS, 2 * pause)) {
            try {
                Optional<T> answer = ask.get();
                heard();
                if (answer.isPresent()) {
                    return answer.get();
                }
            } catch (Failure failure) {
                if (failure.exit != Exit.UNREACHABLE || Instant.now().isAfter(lastHeard.plus(OUTAGE))) {
                    throw failure;
                }
            }
            sleep(Math.min(pause, patience().toMillis() + 1));
        }
    }

    private static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure(Exit.FAILED, "interrupted");
        }
    }
}

package io.carillon.simulation;

import ch.qos.logback.classic.Level;
import io.carillon.platform.bus.SerialTask;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** {@code [COUNT [FIRST]]} runs that many seeds, a million by default. {@code --seed N} replays one, and prints all that happens. */
public final class Simulate {
    private static final int MOST_FAILURES = 20;

    private Simulate() {}

    public static void main(String[] args) {

        if (args.length == 2 && args[0].equals("--seed")) {
            Simulation.run(Long.parseLong(args[1]), System.out::println);
            return;
        }
        logAt(Level.OFF);
        long count = args.length > 0 ? Long.parseLong(args[0]) : 1_000_000;
        long first = args.length > 1 ? Long.parseLong(args[1]) : 0;
        long startedAt = System.nanoTime();
        Map<String, Long> tally = new ConcurrentHashMap<>();
        AtomicInteger failures = new AtomicInteger();
        LongStream.range(first, first + count)
                .parallel()
                .filter(seed -> failures.get() < MOST_FAILURES)
                .forEach(seed -> {
                    try {
                        Simulation.run(seed, null)
                                .forEach((event, times) -> tally.merge(event, (long) times, Long::sum));
                        tally.merge("seeds passed", 1L, Long::sum);
                    } catch (AssertionError e) {
                        failures.incrementAndGet();
                        System.out.println(e.getMessage());
                    }
                });
        System.out.printf(
                "%s%n%d failed, in %d s%n",
                new TreeMap<>(tally),
                failures.get(),
                Duration.ofNanos(System.nanoTime() - startedAt).toSeconds());
        System.exit(failures.get() == 0 ? 0 : 1);
    }

    /** The simulated faults would fill the log. Null gives the loggers their usual level back. */
    static void logAt(@Nullable Level level) {
        for (String name : List.of("io.carillon.engine", SerialTask.class.getName())) {
            ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger(name)).setLevel(level);
        }
    }
}

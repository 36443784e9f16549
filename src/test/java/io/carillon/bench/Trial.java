package io.carillon.bench;

import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Watches one window of a load that is already running. Every system and every scheduled workload is judged here. */
final class Trial {
    /** A fire that has not started this long after the window is lost. */
    private static final long GRACE = 30 * Time.SECOND;

    static final long STORE_WITHIN = 2 * Time.SECOND;

    private Trial() {}

    /** Warms up, then measures, and gives up as soon as the rate cannot be held. */
    static Result steady(Contender system, String label, int rate, int warmup, int seconds) {
        return run(system, label, () -> Window.after(warmup, seconds, rate), !system.options.patient);
    }

    /** Measures to the end, however late the fires are. */
    static Result patient(Contender system, String label, Supplier<Window> coming) {
        return run(system, label, coming, false);
    }

    private static Result run(Contender system, String label, Supplier<Window> coming, boolean giveUp) {
        // The recorder starts first, so that its own start-up falls into the warm-up.
        try (Profile profile = new Profile(system, label)) {
            Window window = coming.get();
            system.executors.watch(window);
            if (Time.now() > window.first()) {
                throw new IllegalStateException(
                        "Setting up ran into the window; try a longer --warmup or a quieter machine");
            }
            Result result = measure(system, window, giveUp);
            system.warm = true;
            Text.progress("%s, %s: %s; CPU per fire (us): %s", label, system.name(), result.summary(), result.cpu());
            if (!result.held()) {
                system.explain(window).forEach(runs -> Text.progress("  %s", runs));
            }
            return result;
        }
    }

    private static Result measure(Contender system, Window window, boolean giveUp) {
        Time.sleepUntil(window.first());
        Map<String, Long> before = system.cpuMicros();
        Count count = follow(system::count, window, window.end(), giveUp);
        if (window.seconds() == 1) {
            // A burst's work goes on past its one second, and nothing else is running.
            count = follow(system::count, window, window.end() + GRACE, giveUp);
        }
        String cpu = system.cpuPerFire(before, count.started());
        count = follow(system::count, window, window.end() + GRACE, giveUp);
        if (giveUp && count.hopeless(window) && count.started() < window.fires()) {
            return new Result(window, count, true, 0, cpu);
        }
        Time.sleepUntil(count.lastStart() + STORE_WITHIN);
        OptionalLong stored = system.stored(window);
        // Read again, because a double may come after the last first start.
        Count last = system.executors.count();
        return new Result(window, last, false, last.started() - stored.orElse(last.started()), cpu);
    }

    /** Reads the tally late in each second, when the handlers are least busy, until the outcome is known. */
    static Count follow(Supplier<Count> tally, Window window, long deadline, boolean giveUp) {
        while (true) {
            Count count = tally.get();
            boolean over = Time.now() >= window.end() && count.started() == window.fires();
            if (over || Time.now() >= deadline || (giveUp && count.hopeless(window))) {
                return count;
            }
            Time.sleepUntil(Math.min(deadline, (Time.now() + 100) / Time.SECOND * Time.SECOND + 900));
        }
    }
}

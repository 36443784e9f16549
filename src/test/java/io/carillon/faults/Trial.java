package io.carillon.faults;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** One row, once: starts a cluster and its load, lets the scenario do its worst, waits for quiet, and judges. */
final class Trial {
    /** Six starting JVMs take all of a small machine, so trials that run side by side start one after another. */
    private static final Object STARTING = new Object();

    final Size size;
    final Random random;
    final Cluster cluster;
    final Workload workload;
    final Verdict verdict = new Verdict();
    private final Path folder;
    private final List<String> events = new CopyOnWriteArrayList<>();
    private Triggers triggers;

    private Trial(Set<Cluster.Feature> features, Size size, long seed, Path folder) {
        this.size = size;
        this.folder = folder;
        random = new Random(seed);
        cluster = new Cluster(features, folder, random.nextLong());
        workload = new Workload(cluster.api, cluster.has(Cluster.Feature.STOCK_EXECUTORS));
    }

    /** Leaves the logs, journals and findings in the folder. */
    static Verdict run(Scenario scenario, Set<Cluster.Feature> features, Size size, long seed, Path folder) {
        Trial trial = new Trial(features, size, seed, folder.toAbsolutePath());
        try {
            FileUtils.deleteDirectory(folder.toFile());
            Files.createDirectories(folder);
            trial.conduct(scenario);
            trial.keep("events.txt", trial.events);
            trial.keep("findings.txt", trial.verdict.findings());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return trial.verdict;
    }

    Triggers triggers() {
        return triggers;
    }

    /** Adds a line to the story that is kept with the logs. */
    void event(String what) {
        events.add(Instant.ofEpochMilli(TrueClock.now()) + " " + what);
    }

    <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }

    /** Waits until a few milliseconds into the next burst of fires, while they are on their way to the executors. */
    void awaitDispatch() {
        TrueClock.sleepUntil((TrueClock.now() / Workload.BEAT_MS + 1) * Workload.BEAT_MS + random.nextInt(12));
    }

    /** Waits until the runs that are due by now have ended. */
    void awaitCatchUp() {
        long now = TrueClock.now();
        if (!TrueClock.within(180_000, () -> cluster.database().hasCaughtUp(now))) {
            throw new IllegalStateException("The cluster did not catch up within three minutes");
        }
        event("Caught up");
    }

    /** No run that was certainly due was lost or passed over, and none failed except on purpose. */
    void demandAllRan(Evidence evidence) {
        demandAllRan(evidence, record -> false);
    }

    void demandAllRan(Evidence evidence, Predicate<Recorded> excused) {
        Map<Long, Plan> plans = evidence.plans().stream().collect(toMap(Plan::id, plan -> plan));
        for (Recorded record : evidence.records()) {
            Plan plan = plans.get(record.jobId());
            boolean asPlanned = record.is("succeeded")
                    || (plan != null && record.is("failed") && record.attempt() <= plan.kind().failures);
            boolean racedAPause = plan != null
                    && plan.isScheduled()
                    && record.is("cancelled")
                    && !plan.timeline().isCertain(record.scheduledAt());
            if (!asPlanned && !racedAPause && !record.isLive() && !excused.test(record)) {
                verdict.add(Finding.Rule.NOT_RUN, record.toString());
            }
        }
    }

    void demand(boolean met, String otherwise) {
        verdict.require(met, Finding.Rule.UNMET, otherwise);
    }

    /** Every job that fires each second and waits for nothing, and so every slice, had a start within 5 s. */
    void demandFiringAgain(Evidence evidence, long from, String event) {
        Map<Long, Long> firstStarts = evidence.starts().stream()
                .filter(start -> start.startedAt() >= from)
                .collect(toMap(Start::jobId, Start::startedAt, Math::min));
        long slowest = workload.plans(Plan.Kind.ALLOW).stream()
                        .mapToLong(plan -> firstStarts.getOrDefault(plan.id(), evidence.horizon()))
                        .max()
                        .orElseThrow()
                - from;
        verdict.require(slowest <= 5000, Finding.Rule.LATE, "A job fired only " + slowest + " ms after " + event);
        verdict.note("all firing " + slowest + " ms after " + event);
    }

    void demandLatenessWithin(long millis) {
        verdict.require(
                verdict.worstLateness <= millis,
                Finding.Rule.LATE,
                verdict.worstLateness + " ms, over " + millis + ": " + verdict.latest);
    }

    private void conduct(Scenario scenario) throws IOException {
        try (cluster) {
            start(scenario);
            try (Ticker stream = triggers.stream()) {
                scenario.inject(this);
                event("The faults are over");
                awaitCatchUp();
            } catch (RuntimeException | AssertionError e) {
                gaveUp(e);
            }
            Evidence all = gather(scenario);
            Checker.checkIds(all.starts(), verdict);
            Evidence evidence = scenario.excuse(this, all);
            Checker.check(evidence, verdict);
            scenario.judge(this, evidence);
            if (!verdict.passed()) {
                keep("jobs.txt", evidence.plans());
                keep("records.txt", evidence.records());
            }
        } catch (RuntimeException | AssertionError e) {
            gaveUp(e);
        }
    }

    private void start(Scenario scenario) throws IOException {
        event("Starting");
        synchronized (STARTING) {
            cluster.prepare();
            scenario.prepare(this);
            cluster.start();
            scenario.join(this);
        }
        long first = (TrueClock.now() / 1000 + 2) * 1000;
        workload.createMix(size.rate(), first);
        triggers = new Triggers(cluster.api, workload);
        // The first fires pay for loading the classes of six JVMs, which is no fault's doing.
        TrueClock.sleepUntil(first + 1000);
        awaitCatchUp();
    }

    private Evidence gather(Scenario scenario) {
        for (Member member : cluster.members()) {
            verdict.require(!member.hasCrashed(), Finding.Rule.CRASHED, member.label() + " ended by itself");
        }
        workload.pauseAll();
        event("Paused all jobs");
        verdict.require(drains(), Finding.Rule.UNFINISHED, "Runs stay live though every job is paused");
        Threads.each(cluster.executors, Member::stop);
        event("Reading the records");
        long horizon = TrueClock.now();
        List<Recorded> records = cluster.api.runs(Cluster.GROUP);
        List<Start> starts = new ArrayList<>(scenario.starts(records));
        starts.addAll(cluster.starts());
        event("Judging");
        return new Evidence(workload.plans(), starts, records, triggers.acks(), horizon);
    }

    /** Waits for as long as runs keep ending, so that a slow machine is not taken for a stuck run. */
    private boolean drains() {
        long before = -1;
        long giveUpAt = TrueClock.now() + 600_000;
        while (!TrueClock.within(45_000, cluster.database()::isDrained)) {
            long ended = cluster.database().number("select count(*) from run");
            if (ended == before || TrueClock.now() > giveUpAt) {
                return false;
            }
            before = ended;
        }
        return true;
    }

    private void gaveUp(Throwable cause) {
        verdict.add(Finding.Rule.NOT_TESTED, cause.toString());
        event(ExceptionUtils.getStackTrace(cause));
    }

    private void keep(String file, List<?> lines) throws IOException {
        Files.write(folder.resolve(file), (Iterable<String>) lines.stream().map(Object::toString)::iterator);
    }
}

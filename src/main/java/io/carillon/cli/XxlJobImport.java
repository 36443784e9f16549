package io.carillon.cli;

import io.carillon.platform.host.CannotStart;
import io.carillon.server.Lifetime;
import io.carillon.server.config.ConfigSources;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.importer.ImportOrder;
import io.carillon.xxljob.importer.ImportReport;
import io.carillon.xxljob.importer.ImportReport.Count;
import io.carillon.xxljob.importer.Importer;
import io.carillon.xxljob.source.OldDatabase;
import io.carillon.xxljob.source.Source;
import io.carillon.xxljob.source.SourceUrl;
import io.carillon.xxljob.source.Zones;
import io.vertx.core.Vertx;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of the importer, told step by step. It blocks. */
final class XxlJobImport {
    /** {@code history} is how far back runs are imported; null for none. */
    record Request(
            SourceUrl from,
            Zones zones,
            ImportOrder order,
            @Nullable Duration history,
            boolean force) {}

    /** An admin looks for due jobs at least this often. */
    private static final Duration WATCH = Duration.ofSeconds(5);

    private static final int ROWS_PER_LINE = 100_000;

    private final Lifetime lifetime;
    private final Request request;
    private final PrintWriter out;
    private final InstantSource clock = InstantSource.system();

    XxlJobImport(Lifetime lifetime, Request request, PrintWriter out) {
        this.lifetime = lifetime;
        this.request = request;
        this.out = out;
    }

    /** Prints nothing but SQL, so that it can be piped into a MySQL client. */
    void wayBack(ConfigSources target, Set<String> groups) {
        Lifetime underVertx = lifetime.open(Lifetime::new, Lifetime::close);
        Vertx vertx = lifetime.openVertx();
        String cannotRead = "cannot read " + request.from();
        OldDatabase old = CannotStart.await(cannotRead, OldDatabase.open(vertx, request.from()));
        Source source = CannotStart.await(cannotRead, Source.read(vertx, old, request.zones(), clock.instant()));
        var direct = ImportTarget.open(
                underVertx, vertx, target.load(vertx), request.zones().crons());
        var importer = new Importer(direct.backend());
        String cannotReadOurs = "cannot read " + direct.description();
        List<String> updates = CannotStart.await(cannotReadOurs, importer.wayBack(source.definitions(), groups));
        List<String> executors = CannotStart.await(
                cannotReadOurs,
                importer.executorsBack(groups, source.databaseZone().getRules().getOffset(clock.instant())));
        say(
                "-- Hands %,d jobs back to XXL-JOB. Right only if they have not fired in Carillon since %s.",
                updates.size(), clock.instant().truncatedTo(ChronoUnit.SECONDS));
        say("BEGIN;");
        say("SELECT * FROM xxl_job_lock FOR UPDATE;");
        updates.forEach(update -> say("%s", update));
        executors.forEach(update -> say("%s", update));
        say("COMMIT;");
    }

    void into(ConfigSources target) {
        Lifetime underVertx = lifetime.open(Lifetime::new, Lifetime::close);
        Vertx vertx = lifetime.openVertx();
        String cannotRead = "cannot read " + request.from();
        say("Reading %s", request.from());
        OldDatabase old = CannotStart.await(cannotRead, OldDatabase.open(vertx, request.from()));
        Source source = CannotStart.await(cannotRead, Source.read(vertx, old, request.zones(), clock.instant()));
        Imported found = source.definitions();
        say(
                "Found %,d groups, %,d jobs (%,d running) and %,d users",
                found.groups().size(),
                found.jobs().size(),
                found.jobs().stream().filter(Imported.Job::running).count(),
                found.users().size());
        say("Crons are read in %s, and stored times in %s", request.zones().crons(), source.databaseZone());
        requireOldAdminStopped(vertx, old, source);

        var direct = ImportTarget.open(
                underVertx, vertx, target.load(vertx), request.zones().crons());
        say("%s %s", request.order().dryRun() ? "Rehearsing on" : "Writing to", direct.description());
        var importer = new Importer(direct.backend());
        ImportOrder.CutOver cutOver = request.order().cutOver();
        if (cutOver != null && !request.order().dryRun()) {
            say(
                    "Executors taken from XXL-JOB's registry: %,d",
                    CannotStart.await("the import failed", importer.announceExecutors(found, cutOver)));
        }
        tell(
                source,
                CannotStart.await(
                        "the import failed",
                        importer.definitions(found, ids -> old.scripts(ids, source.databaseZone()), request.order())));
        if (request.history() != null && !request.order().dryRun()) {
            history(importer, old, source.databaseZone(), clock.instant().minus(request.history()));
        }
        say("%s", lastWord());
    }

    private void requireOldAdminStopped(Vertx vertx, OldDatabase old, Source source) {
        ImportOrder.CutOver cutOver = request.order().cutOver();
        if (cutOver == null || request.force() || request.order().dryRun()) {
            return;
        }
        say("Checking that the old admin has stopped");
        CannotStart.await("cannot read " + request.from(), source.signOfLife(vertx, old, cutOver::covers, WATCH))
                .ifPresent(sign -> {
                    throw new CannotStart("XXL-JOB seems to be up (" + sign + "), and both systems would fire the same"
                            + " jobs, so nothing was changed. Stop every old admin, but not its jobs; if you have, add"
                            + " --force");
                });
    }

    private void tell(Source source, ImportReport report) {
        List<Imported.Oddity> oddities = Stream.concat(source.oddities().stream(), report.oddities().stream())
                .toList();
        say("Oddities: %,d", oddities.size());
        oddities.forEach(oddity -> say("  %s", oddity));
        say("Groups: %,d new, %,d changed", report.count(Count.NEW_GROUPS), report.count(Count.CHANGED_GROUPS));
        say("Jobs: %,d new, %,d changed", report.count(Count.NEW_JOBS), report.count(Count.CHANGED_JOBS));
        say("Script versions: %,d", report.count(Count.SCRIPT_VERSIONS));
        say("Users: %,d new", report.count(Count.NEW_USERS));
        say("Daily totals: %,d", report.count(Count.DAYS));
        if (request.order().cutOver() != null) {
            say(
                    "Cut over: %,d jobs, %,d of them resumed, with %,d fires that came due during the switch",
                    report.count(Count.CUT_OVER), report.count(Count.RESUMED), report.count(Count.SWITCH_FIRES));
        }
    }

    private void history(Importer importer, OldDatabase old, ZoneId databaseZone, Instant since) {
        var read = new AtomicLong();
        long added = CannotStart.await(
                "the definitions are stored, but the history is incomplete, so repeat the command",
                importer.history(old.runs(since, databaseZone), since, page -> {
                    if (read.addAndGet(page) % ROWS_PER_LINE < page) {
                        say("History: %,d runs read", read.get());
                    }
                }));
        say("History: %,d runs read, %,d of them new", read.get(), added);
        if (added < read.get()) {
            say("  The others are here already, belong to deleted jobs, or have no result before their job's cut-over");
        }
    }

    private String lastWord() {
        if (request.order().dryRun()) {
            return "This was a dry run: nothing was stored";
        }
        return request.order().cutOver() == null
                ? "Done. New jobs are paused: stop the old admin, then repeat this command with --cut-over"
                : "Done. Do not let the old admin fire these jobs again; --way-back prints the SQL that hands them back";
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not among our dependencies.
    private void say(String format, Object... values) {
        out.println(String.format(Locale.ROOT, format, values));
        out.flush();
    }
}

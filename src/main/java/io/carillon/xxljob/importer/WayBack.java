package io.carillon.xxljob.importer;

import io.carillon.platform.db.Tx;
import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timetable;
import io.carillon.xxljob.Imported;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SQL for XXL-JOB's database that hands back the jobs that were cut over, and no others. Each goes on from the first
 * instant that Carillon has not dealt with, so that XXL-JOB repeats no fire, whatever the job's misfire policy.
 */
final class WayBack {
    private static final String BUSY = " -- It has runs left in Carillon, which XXL-JOB will not make up for.";

    /** An executor chooses its own address, so only what needs no escaping goes into SQL. */
    private static final Pattern PLAIN_ADDRESS = Pattern.compile("[\\w.:/\\[\\]-]+");

    private WayBack() {}

    /** No groups means all. Empty if no running job of theirs was cut over. */
    static Future<List<String>> statements(Tx tx, Imported source, Set<String> groups) {
        return ImportStore.known(tx, List.of(), List.of())
                .map(known -> source.jobs().stream()
                        .filter(job -> job.running() && (groups.isEmpty() || groups.contains(job.group())))
                        .filter(job -> wasCutOver(job, known.get(job.id())))
                        .toList())
                .compose(moved -> ImportStore.firedHere(tx, moved)
                        .compose(fired -> ImportStore.stillBusy(tx, moved)
                                .map(busy -> moved.stream()
                                        .map(job -> update(job, fired.get(job.id()))
                                                + (busy.contains(job.id()) ? BUSY : ""))
                                        .toList())));
    }

    /**
     * A starting admin forgets the executors that it has not heard from for 90 s, and fails every fire until they have
     * registered again and it has noticed. These mark those that are still up as just heard. They add none, since only
     * the executor knows whether its address ends in a slash, and two spellings would be two shards.
     */
    static Future<List<String>> executors(Tx tx, Set<String> groups, ZoneOffset stored) {
        return ImportStore.stockExecutors(tx)
                .map(executors -> executors.stream()
                        .filter(executor -> groups.isEmpty() || groups.contains(executor.group()))
                        .filter(executor ->
                                PLAIN_ADDRESS.matcher(executor.address()).matches())
                        .map(executor -> "UPDATE xxl_job_registry SET update_time = UTC_TIMESTAMP() + INTERVAL "
                                + stored.getTotalSeconds() + " SECOND WHERE registry_key = '" + executor.group()
                                + "' AND '" + executor.address()
                                + "' IN (registry_value, CONCAT(registry_value, '/'));")
                        .toList());
    }

    private static boolean wasCutOver(Imported.Job job, ImportStore.@Nullable Known here) {
        return here != null && here.cutOver() && job.origin().equals(here.origin());
    }

    private static String update(Imported.Job job, @Nullable Instant lastHere) {
        Schedule schedule = job.spec().schedule();
        String settings = "trigger_status = 1";
        if (schedule != null && lastHere != null) {
            Instant next = Timetable.of(schedule, Objects.requireNonNull(job.nextAt()), job.id(), null)
                    .next(lastHere);
            settings = next == null
                    ? "trigger_status = 0, trigger_next_time = 0"
                    : settings + ", trigger_next_time = " + next.toEpochMilli();
        }
        return "UPDATE xxl_job_info SET " + settings + " WHERE id = " + job.id() + ";";
    }
}

package io.carillon.flow.run;

import io.carillon.core.fire.Fire;
import io.carillon.core.run.LiveRunStore;
import io.carillon.core.run.Reasons;
import io.carillon.input.Phrase;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import java.util.List;

/**
 * The live rows of a fan-out. Those beyond the step's {@code parallel} are parked: their {@code intake_at} is infinity,
 * so no owner takes them in until they are let go or asked to stop. The limit thus holds across takeovers, and parked
 * items cost no memory. Callers hold the flow run's lock.
 */
final class FanOutStore {
    private static final Phrase PARKED = Phrase.of("flow.itemWaits");

    private FanOutStore() {}

    /** Gives each new run of the fire its item as its parameter. */
    static Future<Integer> assign(Tx tx, Fire fire, List<String> items) {
        // An element of a jsonb array is found by its offset, while one of a text array is found by a scan.
        return tx.sql("""
                update live_run set detail = jsonb_set(detail, '{param}', (select #{items}::text::jsonb) -> shard_index)
                where job_id = #{job} and fire_id = #{fire}
                """)
                .with("items", Json.encode(items))
                .with("job", fire.jobId())
                .with("fire", fire.id())
                .execute();
    }

    /** Parks the runs that this transaction has made, as far as they would exceed the limit. */
    static Future<Integer> park(Tx tx, Fire fire, int parallel) {
        return tx.sql("""
                update live_run set intake_at = 'infinity', state = 'waiting', message = #{message}, reason = #{reason}
                where id = any(array(
                    select id from live_run where job_id = #{job} and fire_id = #{fire} and intake_at is distinct from 'infinity'
                    order by id offset #{parallel}::int))
                """)
                .with("job", fire.jobId())
                .with("fire", fire.id())
                .with("parallel", parallel)
                .with("message", Reasons.text(PARKED))
                .with("reason", Reasons.stored(PARKED))
                .execute();
    }

    /**
     * Lets so many parked runs go, and gives how many it found. The comparison of rows leaves the planner only the index of
     * the intake, where a group's parked runs stand in order, so the cost does not follow their number.
     */
    static Future<Integer> letGo(Tx tx, Fire fire, int count) {
        LiveRunStore.tellIntake(tx, fire.jobId());
        return tx.execute("""
                update live_run set intake_at = due_at, state = 'scheduled', message = null, reason = null
                where id = any(array(
                    select id from live_run
                    where job_id % 32 = $1::bigint % 32 and group_id = $2 and intake_at is not null
                      and (intake_at, id) >= ('infinity', $3) and fire_id + 0 = $3
                    order by intake_at, id limit $4::int for update skip locked))
                """, fire.jobId(), fire.groupId(), fire.id(), count);
    }

    /** Lets parked runs go until the limit is reached. It reads all of the fire's rows. One that is locked is being asked to stop. */
    static Future<Integer> topUp(Tx tx, Fire fire, int parallel) {
        LiveRunStore.tellIntake(tx, fire.jobId());
        return tx.sql("""
                update live_run set intake_at = due_at, state = 'scheduled', message = null, reason = null
                where id = any(array(
                    select id from live_run where job_id = #{job} and fire_id = #{fire} and intake_at = 'infinity' order by id
                    limit greatest(0, #{parallel}::int - (select count(*) from live_run
                        where job_id = #{job} and fire_id = #{fire} and intake_at is distinct from 'infinity'))
                    for update skip locked))
                """)
                .with("job", fire.jobId())
                .with("fire", fire.id())
                .with("parallel", parallel)
                .execute();
    }
}

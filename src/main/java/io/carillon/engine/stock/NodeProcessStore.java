package io.carillon.engine.stock;

import io.carillon.core.run.LiveRun;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Optional;

/** The processes of present and former nodes, and what they had marked as sent. */
final class NodeProcessStore {
    /** A node that is no longer a member, and whether that it has gone is proved already. */
    record Sender(NodeProcess process, boolean sessionsClosed, boolean gone) {}

    /** How far back in its group's history an executor's earlier run is looked for. */
    private static final int RUNS_SEARCHED = 5000;

    private NodeProcessStore() {}

    /** Also forgets the nodes that no run can ask about any more. Gives the process as stored. */
    static Future<NodeProcess> add(Tx tx, NodeProcess process) {
        return tx.sql("""
                        with forgotten as (
                            delete from node_process
                            where started_at < now() - interval '1 day' and node_id not in (select id from node union all select #{id})
                              and name not in (select sent_by from live_run where sent_by is not null))
                        insert into node_process (name, node_id, url, machine, pid_space, pid)
                        values (#{name}, #{id}, replace(#{url}, #{any}, coalesce('//' || host(inet_client_addr()), #{any})),
                                #{machine}, #{space}, #{pid})
                        on conflict (name) do update set url = excluded.url
                        returning *
                        """)
                .with("name", Database.sessionName(process.nodeId()))
                .with("id", process.nodeId())
                .with("url", process.url())
                .with("any", "//" + NodeProcess.ANY_ADDRESS)
                .with("machine", process.machine())
                .with("space", process.pidSpace())
                .with("pid", process.pid())
                .one(NodeProcessStore::process);
    }

    static Future<List<NodeProcess>> members(Tx tx) {
        return tx.sql("select * from node_process where node_id in (select id from node)")
                .list(NodeProcessStore::process);
    }

    /** The node that marked the run as sent on its present route; empty while it is a member. */
    static Future<Optional<Sender>> formerSender(Tx tx, LiveRun run) {
        return tx.sql("""
                        select p.* from live_run r join node_process p on p.name = r.sent_by
                        where r.id = #{id} and r.route = #{route} and not exists (select from node where id = p.node_id)
                        """)
                .with("id", run.id())
                .with("route", run.route())
                .first(row -> new Sender(process(row), row.getBoolean("sessions_closed"), row.getBoolean("gone")));
    }

    /** Keeps the proof for nodes that cannot see it themselves. */
    static Future<Integer> markGone(Tx tx, String nodeId) {
        return tx.sql("update node_process set gone = true where node_id = #{id}")
                .with("id", nodeId)
                .execute();
    }

    /**
     * Executors keep logs in a folder for each scheduled day, and purge the oldest first. So the log of a run that was
     * both scheduled and finished earlier cannot have outlived this run's.
     */
    static Future<Optional<ResendEvidence.EarlierRun>> earlierRun(Tx tx, LiveRun run) {
        return tx.sql("""
                        select earlier.id, earlier.scheduled_at from live_run r, lateral (
                            select id, scheduled_at, stored_at, executor, state from run
                            where group_id = r.group_id and scheduled_at < r.scheduled_at
                            order by scheduled_at desc limit #{searched}::int) earlier
                        where r.id = #{id} and earlier.executor = r.executor and earlier.state = 'succeeded'
                          and earlier.stored_at <= r.started_at
                        limit 1
                        """)
                .with("id", run.id())
                .with("searched", RUNS_SEARCHED)
                .first(row -> new ResendEvidence.EarlierRun(
                        row.getLong("id"), Rows.instant(row, "scheduled_at").toEpochMilli()));
    }

    private static NodeProcess process(Row row) {
        return new NodeProcess(
                row.getString("node_id"),
                row.getString("url"),
                row.getString("machine"),
                row.getString("pid_space"),
                row.getLong("pid"));
    }
}

-- Leases by counters, a clock that may be disbelieved, a database that may go back in time, and the end of 0.1.0's nodes.

-- Nodes of 0.1.0 are still at work, and take their locks in many orders, so locking table by table would deadlock with
-- them. This takes all the tables or none. It never waits for long, since whoever wants a table queues behind the wait.
-- Nothing fires from here until the commit, so no later step may read or rewrite history.
do $$
declare
    patience text := current_setting('lock_timeout');
    tables   regclass[] := array(
        select oid from pg_class
        where (relnamespace, relowner) = (select relnamespace, relowner from pg_class where oid = 'slice'::regclass)
          and relkind in ('r', 'p') and not relispartition and relname <> 'schema_history'
        -- The writes of a slice's owner begin at its row, so that table holds most transactions back at their start.
        order by relname <> 'slice', oid);
    wanted   regclass;
begin
    -- This mode holds up no reader or writer, so it can wait the second after which autovacuum gives way.
    foreach wanted in array tables loop
        execute format('lock table %s in share update exclusive mode', wanted);
    end loop;

    perform set_config('lock_timeout', '100ms', true);
    for attempt in 1..25 loop
        begin
            foreach wanted in array tables loop
                execute format('lock table %s in access exclusive mode', wanted);
            end loop;
            perform set_config('lock_timeout', patience, true);
            return;
        exception when lock_not_available or deadlock_detected then
            -- The others have been let go. Its holder may have been waiting for one of them.
            tables := wanted || array_remove(tables, wanted);
            perform pg_sleep(0.1);
        end;
    end loop;
    raise 'the table % is in use by %', wanted, (
        select coalesce(string_agg(distinct format('process %s (%s)', pid, application_name), ', '), 'other sessions')
        from pg_locks join pg_stat_activity using (pid)
        where relation = wanted and datname = current_database() and granted and pid <> pg_backend_pid())
        using errcode = 'lock_not_available';
end $$;

-- Running nodes can no longer renew, so their leases are final.
alter table node
    -- Rises with each renewal. The others evict a node whose counter stands still, whatever any clock says.
    add beat         bigint      not null default 0,
    -- The node sends no run that is due after this. Unlike `lease_until`, which is only for show, it never steps back.
    add sends_until  timestamptz not null default 'epoch',
    -- Its own time of day is far behind the database's.
    add doubts_clock boolean     not null default false;
update node set sends_until = lease_until;
-- They will never renew again, so the first new node may take them for long gone rather than watch them for a lease.
-- As at any early takeover, one that has yet to take an edit is given its whole lease.
update node set lease_until = least(lease_until, now() - interval '1 min')
where not exists (select from job_change join slice on slice.id = job_id % 32 where owner = node.id);

-- A node of 0.1.0 would neither renew its lease nor end runs in the way that later ones rely on. It is known by the name
-- of its sessions, and every change that it makes writes one of these tables. It takes this error for an outage, so
-- it answers 503 and executors turn to another node.
create function refuse_old_node() returns trigger language plpgsql as $$
begin
    raise 'This database was upgraded by Carillon 0.2.0, so this 0.1.0 node can do no more work. Stop it, and start the new version'
        using errcode = '57P03';
end $$;

do $$
declare
    guarded text;
begin
    foreach guarded in array array['node', 'installation', 'live_run', 'executor', 'audit'] loop
        execute format($trigger$
            create trigger refuse_old_node before insert or update or delete on %I for each statement
            when (starts_with(current_setting('application_name'), 'carillon ')) execute function refuse_old_node()
            $trigger$, guarded);
    end loop;
end $$;

alter table installation
    -- Rises with `alive_at`. A node that has seen a higher value knows that the database has lost commits.
    add pulse            bigint  not null default 0,
    -- What the two functions below gave when a node last took the database on.
    add identity         text,
    add timeline         text,
    -- Firing is held because a restore was found.
    add restored         boolean not null default false,
    -- While a jump of the database's clock is not believed: its size, and when by that clock it was seen.
    add clock_ahead_ms   bigint  not null default 0,
    add clock_doubted_at timestamptz,
    -- All the steps back of the believed time. Added to it, they give a time for executors that never goes back.
    add clock_lost_ms    bigint  not null default 0;

-- Differs after a logical restore, and is the same on a physical replica. Some providers withhold the server's id.
create function database_identity() returns text language plpgsql as $$
declare
    objects text := (select oid from pg_database where datname = current_database()) || '/' || 'installation'::regclass::oid;
begin
    return (select system_identifier from pg_control_system()) || '/' || objects;
exception when insufficient_privilege or feature_not_supported or undefined_function then
    return objects;
end $$;

-- Differs after a promotion or a point-in-time recovery. Empty on a server that has no write-ahead log files.
create function database_timeline() returns text language plpgsql as $$
begin
    return left(pg_walfile_name(pg_current_wal_insert_lsn()), 8);
exception when insufficient_privilege or feature_not_supported or undefined_function or object_not_in_prerequisite_state then
    return '';
end $$;

-- Keeps new sessions off a database that may have gone back, where they would use ids again, until a node has mended it.
create function require_known_database(seen_pulse bigint) returns void language plpgsql as $$
begin
    if exists (select from installation
               where identity <> database_identity() or timeline <> database_timeline() or pulse < seen_pulse) then
        raise 'the database may have gone back in time, and is being checked' using errcode = '57P03';
    end if;
end $$;

-- Removes the nodes whose counters are still as given, ends their sessions, which frees their locks, and frees their
-- slices. It is one call so that a caller which freezes holds no lock. The slices are freed by a statement of their own,
-- which also sees those of a claim that the delete had to wait for.
create function evict_nodes(ids text[], beats bigint[], session_prefix text)
    returns table (node_id text, node_name text, had_sessions boolean) language plpgsql set lock_timeout = '1s' as $$
declare
    gone node;
begin
    for gone in delete from node where (id, beat) in (select * from unnest(ids, beats)) returning * loop
        node_id := gone.id;
        node_name := gone.name;
        had_sessions := count(pg_terminate_backend(pid)) > 0 from pg_stat_activity
            where datname = current_database() and usename = session_user
              and application_name in (session_prefix || gone.id, 'carillon ' || gone.id);
        perform free_slices(gone.id, '{}', gone.sends_until);
        return next;
    end loop;
end $$;

-- Frees a node's slices but for those with the kept epochs. It has sent no run that was due after `sent_through`.
create function free_slices(holder text, kept bigint[], sent_through timestamptz) returns void language sql as $$
    update slice set owner = null, epoch = nextval('slice_epoch'),
        sent_until = case when sending then greatest(sent_until, sent_through) else sent_until end
    where id in (select id from slice where owner = holder and epoch <> all(kept) order by id for update)
$$;

-- A table in a publication refuses updates and deletes unless it has a replica identity. This rewrites nothing.
alter table group_role replica identity full;
alter table login_failure replica identity full;
do $$
declare
    part regclass;
begin
    for part in select relid from pg_partition_tree('run') loop
        execute format('alter table %s replica identity full', part);
    end loop;
end $$;

-- As before, but a new partition has a replica identity, and installations in other schemas do not share the lock.
create or replace function make_run_partitions(first timestamptz, last timestamptz) returns void language plpgsql as $$
declare
    day  timestamp;
    part text;
begin
    perform pg_advisory_xact_lock(hashtext('carillon partitions in ' || current_schema()), 0);
    for day in select generate_series(date_trunc('day', first at time zone 'UTC'), last at time zone 'UTC', '1 day') loop
        part := 'run_' || to_char(day, 'YYYYMMDD');
        if not exists (select from pg_class where relname = part and pg_table_is_visible(oid)) then
            execute format('create table %I (like run including all)', part);
            execute format('alter table %I replica identity full', part);
            execute format('alter table run attach partition %I for values from (%L) to (%L)',
                           part, day at time zone 'UTC', (day + interval '1 day') at time zone 'UTC');
        end if;
    end loop;
end $$;

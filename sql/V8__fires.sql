-- Reasons as codes, idempotency keys for every call, and the outcomes of fires.

-- Carillon's own reasons: a code and its arguments. The text column beside each holds the same in English.
alter table run add column reason jsonb;
alter table live_run add column reason jsonb, add column stop_phrase jsonb;

-- The first reply to each call that came with a key.
create table idempotency_key (
    -- What was asked for, such as 'trigger 12'. Each call has keys of its own.
    call       text        not null,
    key        text        not null,
    reply      jsonb       not null,
    -- Counting a repeat makes its answer wait for a commit, and so for the synchronous standby.
    repeats    int         not null default 0,
    created_at timestamptz not null default now(),
    primary key (call, key)
);
create index idempotency_key_by_age on idempotency_key (created_at);
insert into idempotency_key (call, key, reply, created_at)
select 'trigger ' || job_id, key, jsonb_build_object('fireId', fire_id), created_at from trigger_key;
drop table trigger_key;

-- A job's last result is the outcome of a fire. The commonest, a success at the first attempt of a fire of one shard, is
-- kept with the hour's totals, which are written anyway. Any other is kept here, and the later of the two counts.
create table job_result (
    job_id       bigint primary key references job on delete cascade,
    fire_id      bigint      not null,
    -- The run whose state is the fire's.
    run_id       bigint      not null,
    state        text        not null,
    scheduled_at timestamptz not null,
    ended_at     timestamptz not null,
    -- Such a result stays until its fire, or one for the same or a later instant, has succeeded or failed.
    failing      boolean     not null
) with (fillfactor = 70);
create index job_result_failing on job_result (job_id) where failing;

-- Each job costs a probe of its newest hour and one of that hour's partition, however long its history is.
-- The planner takes the probes for costly, and would spend longer on compiling them than on running them.
set local jit = off;
with waiting as (
    select distinct on (job_id) job_id, hour, run_id, r.ended_at, state
    from uncounted batch, unnest(job_ids, run_ids, states, batch.ended_at) r(job_id, run_id, state, ended_at)
    order by job_id, batch.id desc, r.ended_at desc, run_id desc),
newest as (
    select * from waiting where job_id in (select id from job)
    union all
    select job.id, hour, last_run_id, last_at, last_state
    from job, lateral (select * from job_hour where job_id = job.id order by hour desc limit 1) counted
    where last_state is not null and job.id not in (select job_id from waiting))
insert into job_result
select job_id, coalesce(r.fire_id, run_id), run_id, state, coalesce(r.scheduled_at, ended_at), ended_at,
       state in ('failed', 'timed_out', 'lost')
from newest left join lateral (
    select fire_id, scheduled_at from run
    where id = run_id and stored_at >= hour and stored_at < hour + interval '1 hour' limit 1) r on true;

-- From now on these are only for plain successes. Making them anew empties them without rewriting a row.
alter table job_hour drop last_run_id, drop last_at, drop last_state, add last_run_id bigint, add last_at timestamptz;
update uncounted set run_ids = array(select case when state = 'succeeded' then id end from unnest(run_ids, states) run(id, state));

-- Who paused a job, and why. The instants since then go on record when the pause ends.
create table job_pause (
    job_id    bigint primary key references job on delete cascade,
    paused_by text,
    reason    text        not null default '',
    since     timestamptz not null,
    until     timestamptz
);
create index job_pause_ending on job_pause (until) where until is not null;

-- The instants of jobs' backfills that failed and have not been made good. A later day's success says nothing of them.
create table failed_backfill (
    job_id       bigint      not null references job on delete cascade,
    scheduled_at timestamptz not null,
    run_id       bigint      not null,
    ended_at     timestamptz not null,
    primary key (job_id, scheduled_at)
);

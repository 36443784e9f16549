-- Reasons as codes, idempotency keys for every call, and the outcomes of fires.

-- Carillon's own reasons: a code and its arguments. The text column beside each holds the same in English.
alter table run add column reason jsonb;
alter table live_run add column reason jsonb, add column stop_phrase jsonb;

-- Bulk reruns leave days off alone, and know them by their code.
update run set reason = jsonb_build_object('code', 'fire.dayOff', 'arguments', jsonb_build_array(substr(message, 35)))
where state = 'skipped' and starts_with(message, 'Not a working day in the calendar ');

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

insert into job_result
select job_id, coalesce(r.fire_id, last_run_id), last_run_id, last_state, coalesce(r.scheduled_at, last_at), last_at,
       last_state in ('failed', 'timed_out', 'lost')
from (select distinct on (job_id) * from job_hour order by job_id, hour desc) newest
     left join lateral (select fire_id, scheduled_at from run where id = last_run_id limit 1) r on true
where last_state is not null and job_id in (select id from job);
alter table job_hour alter last_run_id drop not null, alter last_at drop not null;
update job_hour set last_run_id = null, last_at = null where last_state is distinct from 'succeeded';
alter table job_hour drop column last_state;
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

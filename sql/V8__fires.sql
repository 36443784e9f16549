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

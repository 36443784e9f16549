-- Who changed what, earlier versions of scripts, and the executors that were turned away.

alter table installation add column admin_token_hash text;

-- No foreign keys: the trail outlives what it speaks of.
create table audit (
    id       bigint generated always as identity primary key,
    at       timestamptz not null default now(),
    who      text        not null,
    action   text        not null,
    -- Such as 'job/12' or 'group/billing'.
    object   text        not null,
    name     text        not null,
    group_id int,
    before   jsonb,
    after    jsonb
);
create index audit_by_object on audit (object, id);
create index audit_triggers on audit (at) where action = 'trigger';

create table job_script (
    job_id     bigint      not null references job on delete cascade,
    version    bigint      not null,
    language   text        not null,
    source     text        not null,
    author     text        not null,
    note       text        not null,
    created_at timestamptz not null default now(),
    primary key (job_id, version)
);

create table refused_registration (
    group_name text        not null,
    address    text        not null,
    caller     text        not null,
    reason     text        not null,
    first_at   timestamptz not null default now(),
    last_at    timestamptz not null default now(),
    primary key (group_name, address)
);

-- An update that leaves `last_state` as it was stays heap-only.
create index job_hour_failing on job_hour (job_id, hour) where last_state in ('failed', 'timed_out', 'lost');

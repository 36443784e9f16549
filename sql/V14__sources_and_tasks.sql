-- The job file or the code that declares a job or flow. Other sources neither change nor prune it.
alter table job add column source text;
alter table job_group add column source text;
alter table calendar add column source text;

-- A task is pending until it is closed: by its start, which gives it a fire, or by being cancelled. A closed one stays
-- for as long as history does, which makes a repeated call harmless. No foreign key, which would halve the rate of inserts.
create table task (
    job_id    bigint      not null,
    at        timestamptz not null,
    closed_at timestamptz,
    fire_id   bigint,
    key       text collate "C" not null,
    -- Null for the job's own.
    param     text,
    primary key (job_id, key)
) with (vacuum_truncate = false, autovacuum_vacuum_scale_factor = 0.02);
create index task_pending on task (job_id, at) where closed_at is null;
create index task_closed on task (closed_at) where closed_at is not null;

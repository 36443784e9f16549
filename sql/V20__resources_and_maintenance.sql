-- A named limit on how many runs may go on at once. Jobs name it in their settings.
create table resource (
    name        text primary key,
    permits     int         not null check (permits > 0),
    description text        not null,
    version     int         not null default 1,
    updated_at  timestamptz not null default now()
);
create index job_with_resources on job (id) where spec -> 'resources' is not null and deleted_at is null;

-- A run's permits are part of its live row, so whatever deletes the row frees them.
alter table live_run
    -- False while it is in line for `resources`, and true while it holds a permit of each. Null if it does neither, and
    -- the other three then mean nothing.
    add permitted boolean,
    add resources text[],
    add priority  int,
    -- How many later runs have gone first since it became the longest waiter.
    add passed    int;
create index live_run_permits on live_run (permitted, resources, priority, due_at, id) where permitted is not null;

alter table job_group add maintenance jsonb not null default '[]';

-- The job file that declares it, as for a job.
alter table resource add column source text;

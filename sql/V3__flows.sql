-- Flows. A flow's name, schedule and policies are its row of `job`; its steps and their progress are here.

-- A definition never changes. An edit adds a row, so a flow run keeps the one that it started with.
create table flow_version (
    id          bigint generated always as identity primary key,
    flow_id     bigint not null references job on delete cascade,
    -- The flow's version when this was saved.
    version     int    not null,
    definition  jsonb  not null,
    -- Each step's job, in the order of the steps; 0 for a step that only waits for approval.
    job_ids     bigint[] not null,
    zone        text   not null,
    -- The calendar of the business date, while this is the flow's definition.
    calendar    text references calendar,
    replaced_at timestamptz
);
create unique index flow_version_current on flow_version (flow_id) where replaced_at is null;
create index flow_version_by_flow on flow_version (flow_id, id);
create index flow_version_by_job on flow_version using gin (job_ids) where replaced_at is null;
create index flow_version_by_calendar on flow_version (calendar) where calendar is not null;

-- Made when a fire of a flow gets its turn, or ends without one. Its row lock orders all changes to its steps.
create table flow_run (
    -- The id of its first fire.
    id            bigint primary key,
    flow_id       bigint      not null references job on delete cascade,
    version_id    bigint      not null references flow_version on delete cascade,
    -- The flow's fire that is live for it, if one is. Resuming an ended flow run makes another.
    fire_id       bigint,
    scheduled_at  timestamptz not null,
    started_at    timestamptz,
    ended_at      timestamptz,
    group_id      int         not null,
    business_date date        not null,
    trigger       text        not null,
    triggered_by  text,
    flow_param    text        not null,
    state         text        not null,
    message       text        not null,
    -- One letter a step, so that the locking read brings all that is needed to advance the graph.
    steps         text        not null,
    -- The steps that an operator has marked to be skipped.
    skips         int[]       not null
) with (fillfactor = 70);
create index flow_run_by_flow on flow_run (flow_id, id);
create index flow_run_by_date on flow_run (flow_id, business_date);
create index flow_run_by_version on flow_run (version_id);
create index flow_run_by_state on flow_run (state, id) where state <> 'succeeded';
create index flow_run_by_end on flow_run (ended_at) where fire_id is null;

-- Only for steps that have something to tell.
create table flow_step (
    flow_run_id bigint   not null references flow_run on delete cascade,
    position    int      not null,
    job_id      bigint,
    -- Oldest first.
    fire_ids    bigint[] not null default '{}',
    started_at  timestamptz,
    ended_at    timestamptz,
    message     text     not null default '',
    -- Who approved or skipped it, and why.
    note        text     not null default '',
    -- After a failure of some shards: each shard's message, with null for those that are to run again.
    shards      text[],
    primary key (flow_run_id, position)
) with (fillfactor = 70);

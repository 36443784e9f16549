-- Alerts, the channels that carry them, and the messages on their way.

create table alert_channel (
    name            text primary key,
    -- Secrets are kept readable, because every send needs them.
    settings        jsonb       not null,
    updated_at      timestamptz not null default now(),
    last_sent_at    timestamptz,
    last_failure_at timestamptz,
    last_failure    text
);

-- One row for a stretch of trouble, however often it occurs. A resolved alert is reopened until it is closed, so a job
-- that fails every other time makes one row too.
create table alert (
    id          bigint generated always as identity primary key,
    kind        text        not null,
    group_id    int         not null,
    -- 0 for the group as a whole.
    job_id      bigint      not null,
    count       bigint      not null,
    -- Of the latest occurrence.
    run_id      bigint,
    run_state   text,
    flow_run_id bigint,
    reason      text        not null,
    opened_at   timestamptz not null default now(),
    last_at     timestamptz not null default now(),
    resolved_at timestamptz,
    closed_at   timestamptz
) with (fillfactor = 70);
create unique index alert_current on alert (job_id, kind, group_id) where closed_at is null;
create index alert_by_group on alert (group_id, id);
create index alert_by_job on alert (job_id, id);
create index alert_closed on alert (closed_at) where closed_at is not null;

-- What people have been told of an alert. Apart from `alert`, so that telling never holds up the storing of results.
create table alert_told (
    alert_id    bigint primary key references alert on delete cascade,
    count       bigint      not null,
    resolved    boolean     not null,
    -- How often the news was that the alert had opened or been resolved.
    turns       int         not null,
    quiet_until timestamptz not null,
    deliveries  bigint[]    not null
);

-- One message to one destination. News joins it until its first attempt.
create table alert_delivery (
    id         bigint generated always as identity primary key,
    channel    text        not null,
    -- An e-mail address, or empty.
    recipient  text        not null,
    -- The first of `total` pieces of news.
    news       jsonb       not null,
    total      bigint      not null,
    state      text        not null default 'pending' check (state in ('pending', 'sent', 'failed')),
    attempts   int         not null default 0,
    -- The node that is sending it. The claim ends at `next_at`, or with that node's lease.
    claimed_by text,
    next_at    timestamptz not null,
    error      text,
    created_at timestamptz not null default now(),
    ended_at   timestamptz
);
create unique index alert_delivery_gathering on alert_delivery (channel, recipient) where attempts = 0;
create index alert_delivery_pending on alert_delivery (channel, recipient, id) where state = 'pending';
create index alert_delivery_ended on alert_delivery (channel, recipient, ended_at) where ended_at is not null;

-- The enabled jobs that must succeed by a deadline.
create table alert_watch (
    job_id       bigint primary key,
    version      int         not null,
    rules        jsonb       not null,
    -- The last success, or when the watch began.
    succeeded_at timestamptz not null default now(),
    -- Deadlines up to here have been judged.
    judged_at    timestamptz not null default 'epoch',
    -- No deadline is earlier than this.
    check_at     timestamptz default now()
) with (fillfactor = 70);
create index alert_watch_due on alert_watch (check_at);

create index job_timed_alerts on job (id)
    where spec -> 'alerts' ?| array['runningLongerThan', 'deadline', 'successEvery'] and deleted_at is null;

-- Each field of a job's rules replaces its group's.
create function alert_rules(of_group jsonb, job_spec jsonb) returns jsonb language sql immutable as $$
    select coalesce(nullif(of_group, 'null'), '{}') || coalesce(job_spec -> 'alerts', '{}')
$$;

-- The jobs whose rules need a clock, found without reading the others.
create view timed_alert_job as
select job.id, job.version, job.enabled, alert_rules(g.alerts, job.spec) as rules
from (select id from job
      where spec -> 'alerts' ?| array['runningLongerThan', 'deadline', 'successEvery'] and deleted_at is null
      union
      select unnest(array(select id from job where group_id = g.id and deleted_at is null)) from job_group g
      where g.alerts ?| array['runningLongerThan', 'deadline', 'successEvery']) timed,
     lateral (select * from job where id = timed.id offset 0) job
     join job_group g on g.id = job.group_id;

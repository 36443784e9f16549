-- Steps that wait, sub-flows, second-person approval, and reasons as codes.

-- Who last edited the flow while this was its definition.
alter table flow_version add edited_by text;

alter table flow_run
    -- The code and arguments of `message`.
    add reason jsonb,
    -- For a sub-flow: the flow run and the step that it is. No foreign key, since either may be purged first.
    add parent_id bigint,
    add parent_step text;
create index flow_run_by_parent on flow_run (parent_id) where parent_id is not null;

-- Whether a failed run was given up is told by its code from now on.
update flow_run set reason = jsonb_build_object('code', 'flow.givenUp', 'arguments', to_jsonb(
    regexp_match(message, '^(.*?), and the run was given up[.] (.*)$')))
where state = 'failed' and fire_id is null and message like '%, and the run was given up. %';

alter table flow_step
    -- The codes and arguments of `message` and `note`, if they are Carillon's own.
    add reason jsonb,
    add note_reason jsonb,
    -- For a sub-flow: its flow run, which a resume goes on with.
    add sub_run_id bigint;

create table flow_event (
    id            bigint generated always as identity primary key,
    group_id      int         not null references job_group on delete cascade,
    name          text        not null,
    business_date date        not null,
    message       text        not null,
    posted_by     text        not null,
    posted_at     timestamptz not null default now(),
    unique (group_id, business_date, name)
);

-- What a step waits for now: an event, a flow's success or an instant. Position -1 is the timeout of the whole flow run.
create table flow_wait (
    flow_run_id   bigint not null references flow_run on delete cascade,
    position      int    not null,
    group_id      int    not null,
    event         text,
    flow_id       bigint,
    business_date date   not null,
    until         timestamptz,
    expires_at    timestamptz,
    primary key (flow_run_id, position)
);

-- The flow runs that need a person although no job's last result shows it.
create view flow_attention as
select case when r.state <> 'failed' then 'approval' when r.fire_id is not null then 'holding' else 'backfill' end as kind,
       r.id as flow_run_id, r.flow_id, job.group_id, r.business_date, coalesce(r.ended_at, r.started_at) as since
from flow_run r join job on job.id = r.flow_id
where r.state in ('running', 'paused') and strpos(r.steps, 'a') > 0
   or r.state = 'failed' and r.fire_id is not null
   or r.state = 'failed' and r.trigger = 'backfill' and job.deleted_at is null
      and coalesce(r.reason ->> 'code', '') <> 'flow.givenUp'
      and not exists (select from flow_run later
                      where later.flow_id = r.flow_id and later.business_date = r.business_date and later.id > r.id
                        and later.scheduled_at >= r.scheduled_at and (later.trigger <> 'backfill' or later.scheduled_at = r.scheduled_at)
                        and later.state not in ('skipped', 'cancelled'));

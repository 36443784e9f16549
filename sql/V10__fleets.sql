alter table executor
    add features text[] not null default '{}',
    add labels   jsonb  not null default '{}',
    add version  text,
    -- The problem as a code, so that it can be shown in any language.
    add problem_code jsonb,
    -- The runs that were queued or running on it at its last beat.
    add load     int;

-- By address and not by instance, so that the mark outlasts a restart of the executor.
create table out_of_service (
    group_id  int         not null references job_group on delete cascade,
    address   text        not null,
    reason    text        not null,
    marked_by text        not null,
    marked_at timestamptz not null default now(),
    primary key (group_id, address)
);

-- Rises with each change of the settings, so that an edit of an older state is refused.
alter table job_group add version int not null default 1;

-- The reason as a code, so that it can be shown in any language.
alter table refused_registration add reason_code jsonb;

-- What an import has learnt of the installation that it read. One row at most.
create table imported_installation (
    singleton      boolean primary key default true check (singleton),
    -- XXL-JOB 3.2 or later, whose clients expect other answers than those of older versions.
    newer          boolean not null,
    -- The import came before the first start, and its administrators must not keep that start from making `admin`.
    admin_expected boolean not null
);

-- The session name of the node that marked a run as sent to a stock executor. Only that node can have sent it.
alter table live_run add column sent_by text;

-- What it takes to show later that a node has gone for good, and so will not send what it had marked as sent.
create table node_process (
    -- The name of its database sessions.
    name            text primary key,
    node_id         text        not null,
    -- Where other nodes may reach it, and the name of its machine.
    url             text        not null,
    machine         text        not null,
    -- Names the set of processes that `pid` counts in; null where the system does not tell.
    pid_space       text,
    pid             bigint      not null,
    started_at      timestamptz not null default now(),
    -- At its last eviction it had no session left that the eviction would have ended.
    sessions_closed boolean     not null default false,
    gone            boolean     not null default false
);

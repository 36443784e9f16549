-- Encrypted secrets, and traces.

-- One row. The key with which group tokens and channel secrets are sealed; '' while they are stored readable.
create table encryption (
    only_row boolean primary key default true check (only_row),
    key_id   text not null default ''
);
insert into encryption default values;

-- The key that a node was given. It comes into use once every live node has it.
alter table node add column key_id text not null default '';

-- The W3C trace context of the call or fire that made it.
alter table task add column traceparent text;
alter table flow_run add column traceparent text;

-- When a person approved, released or skipped the step.
alter table flow_step add column noted_at timestamptz;

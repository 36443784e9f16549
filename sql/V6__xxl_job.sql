-- What was imported from XXL-JOB, so that an import can be repeated. No foreign keys: a row outlives what it made, and
-- so keeps a repeat from bringing back what someone deleted.

create table imported_job (
    job_id      bigint primary key,
    -- When the source made the job, which tells it from another installation's job with the same id.
    origin      text not null,
    -- Of the source's row when it was last taken, and the job's version then.
    fingerprint text not null,
    version     int  not null,
    -- From then on the source is not read for this job again.
    cut_over_at timestamptz
);

-- The title and addresses are the source's when they were last taken.
create table imported_group (
    name      text primary key,
    title     text   not null,
    addresses text[] not null
);

create table imported_user (
    name text primary key
);

-- The job file or the code that declares a job or flow. Other sources neither change nor prune it.
alter table job add column source text;

-- A line of news for each group in each slice, so that one group's backlog stands in front of no other's triggers.
drop index live_run_intake;
create index live_run_intake on live_run ((job_id % 32), group_id, intake_at, id) where intake_at is not null;

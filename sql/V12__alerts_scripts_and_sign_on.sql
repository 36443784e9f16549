-- Reasons as codes, so that each reader gets their own language. Rows without a code keep their text.
alter table alert add column reason_code jsonb;
alter table alert_delivery add column error_code jsonb;
alter table alert_channel add column last_failure_code jsonb,
                          add column version int not null default 1;

-- Who has heard of an alert (addresses, and channels that have none), and the rules by which they were chosen.
alter table alert_told add column heard text[] not null default '{}',
                       add column rules jsonb;
update alert_told t
set heard = array(select coalesce(nullif(recipient, ''), channel) from alert_delivery where id = any (t.deliveries))
where alert_id in (select id from alert where closed_at is null);

-- A script's `version` is a time, by which executors cache. People count 1, 2, 3.
alter table job_script add column number int;
update job_script s set number = counted.number
from (select job_id, version, row_number() over (partition by job_id order by version) as number from job_script) counted
where (s.job_id, s.version) = (counted.job_id, counted.version);
alter table job_script alter column number set not null;

-- Users of an OpenID provider are known by its issuer and their subject there, never by their name.
alter table account add column issuer text,
                    add column subject text,
                    -- Their API tokens work until then. Each sign-in moves it on.
                    add column vouched_until timestamptz,
                    add unique (issuer, subject);
-- The provider wants it back at logout. It opens nothing in Carillon.
alter table login_session add column id_token text;

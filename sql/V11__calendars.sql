-- Beside a * day of month, a step over the weekdays such as */2 is refused: Spring starts it on Monday and Quartz on
-- Sunday. Stored jobs fire as in Quartz, so they get the ? that says so.
update job
set spec = jsonb_set(spec, '{schedule,cron}',
                     to_jsonb(regexp_replace(spec #>> '{schedule,cron}', '^((?:\S+ ){3})\*', '\1?')))
where spec #>> '{schedule,cron}' ~ '^(\S+ ){3}\* \S+ (\S+,)?[^ ,-]*/0*([2-9]|[1-9]\d)';

alter table calendar
    add column version integer not null default 1,
    -- The last day of which the calendar knows whether it is worked; null for a plain week.
    add column known_through date;

update calendar
set known_through = (select make_date(max(left(day, 4))::int, 12, 31)
                     from jsonb_array_elements_text((definition -> 'holidays') || (definition -> 'workingDays')) as day);

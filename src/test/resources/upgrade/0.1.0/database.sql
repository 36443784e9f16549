SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.alert_rules(of_group jsonb, job_spec jsonb) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    AS $$
    select coalesce(nullif(of_group, 'null'), '{}') || coalesce(job_spec -> 'alerts', '{}')
$$;
CREATE FUNCTION public.make_run_partitions(first timestamp with time zone, last timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    AS $$
declare
    day  timestamp;
    part text;
begin
    perform pg_advisory_xact_lock(hashtext('carillon partitions'), 0);
    for day in select generate_series(date_trunc('day', first at time zone 'UTC'), last at time zone 'UTC', '1 day') loop
        part := 'run_' || to_char(day, 'YYYYMMDD');
        if not exists (select from pg_class where relname = part and pg_table_is_visible(oid)) then
            execute format('create table %I (like run including all)', part);
            execute format('alter table run attach partition %I for values from (%L) to (%L)',
                           part, day at time zone 'UTC', (day + interval '1 day') at time zone 'UTC');
        end if;
    end loop;
end $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.account (
    id bigint NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL,
    password text,
    password_version integer DEFAULT 0 NOT NULL,
    administrator boolean NOT NULL,
    everywhere text,
    scripts boolean NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    last_login_at timestamp with time zone,
    CONSTRAINT account_everywhere_check CHECK ((everywhere = ANY (ARRAY['viewer'::text, 'operator'::text, 'editor'::text])))
);
ALTER TABLE public.account ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.account_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.alert (
    id bigint NOT NULL,
    kind text NOT NULL,
    group_id integer NOT NULL,
    job_id bigint NOT NULL,
    count bigint NOT NULL,
    run_id bigint,
    run_state text,
    flow_run_id bigint,
    reason text NOT NULL,
    opened_at timestamp with time zone DEFAULT now() NOT NULL,
    last_at timestamp with time zone DEFAULT now() NOT NULL,
    resolved_at timestamp with time zone,
    closed_at timestamp with time zone
)
WITH (fillfactor='70');
CREATE TABLE public.alert_channel (
    name text NOT NULL,
    settings jsonb NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    last_sent_at timestamp with time zone,
    last_failure_at timestamp with time zone,
    last_failure text
);
CREATE TABLE public.alert_delivery (
    id bigint NOT NULL,
    channel text NOT NULL,
    recipient text NOT NULL,
    news jsonb NOT NULL,
    total bigint NOT NULL,
    state text DEFAULT 'pending'::text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    claimed_by text,
    next_at timestamp with time zone NOT NULL,
    error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    ended_at timestamp with time zone,
    CONSTRAINT alert_delivery_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'sent'::text, 'failed'::text])))
);
ALTER TABLE public.alert_delivery ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.alert_delivery_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.alert ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.alert_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.alert_told (
    alert_id bigint NOT NULL,
    count bigint NOT NULL,
    resolved boolean NOT NULL,
    turns integer NOT NULL,
    quiet_until timestamp with time zone NOT NULL,
    deliveries bigint[] NOT NULL
);
CREATE TABLE public.alert_watch (
    job_id bigint NOT NULL,
    version integer NOT NULL,
    rules jsonb NOT NULL,
    succeeded_at timestamp with time zone DEFAULT now() NOT NULL,
    judged_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    check_at timestamp with time zone DEFAULT now()
)
WITH (fillfactor='70');
CREATE TABLE public.api_token (
    id bigint NOT NULL,
    name text NOT NULL,
    hash text NOT NULL,
    owner_id bigint,
    administrator boolean NOT NULL,
    everywhere text,
    scripts boolean NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone,
    last_used_at timestamp with time zone,
    CONSTRAINT api_token_everywhere_check CHECK ((everywhere = ANY (ARRAY['viewer'::text, 'operator'::text, 'editor'::text])))
);
ALTER TABLE public.api_token ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.api_token_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.audit (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    who text NOT NULL,
    action text NOT NULL,
    object text NOT NULL,
    name text NOT NULL,
    group_id integer,
    before jsonb,
    after jsonb
);
ALTER TABLE public.audit ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.calendar (
    name text NOT NULL,
    definition jsonb NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.executor (
    group_id integer NOT NULL,
    instance text NOT NULL,
    address text NOT NULL,
    stock boolean NOT NULL,
    token text NOT NULL,
    status text NOT NULL,
    replaced boolean DEFAULT false NOT NULL,
    handlers text[] DEFAULT '{}'::text[] NOT NULL,
    scripts text[] DEFAULT '{}'::text[] NOT NULL,
    problem text,
    joined_at timestamp with time zone DEFAULT now() NOT NULL,
    beat_at timestamp with time zone DEFAULT now() NOT NULL,
    registered_at timestamp with time zone,
    CONSTRAINT executor_status_check CHECK ((status = ANY (ARRAY['up'::text, 'draining'::text, 'left'::text])))
)
WITH (fillfactor='50');
CREATE TABLE public.flow_run (
    id bigint NOT NULL,
    flow_id bigint NOT NULL,
    version_id bigint NOT NULL,
    fire_id bigint,
    scheduled_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone,
    group_id integer NOT NULL,
    business_date date NOT NULL,
    trigger text NOT NULL,
    triggered_by text,
    flow_param text NOT NULL,
    state text NOT NULL,
    message text NOT NULL,
    steps text NOT NULL,
    skips integer[] NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.flow_step (
    flow_run_id bigint NOT NULL,
    "position" integer NOT NULL,
    job_id bigint,
    fire_ids bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone,
    message text DEFAULT ''::text NOT NULL,
    note text DEFAULT ''::text NOT NULL,
    shards text[]
)
WITH (fillfactor='70');
CREATE TABLE public.flow_version (
    id bigint NOT NULL,
    flow_id bigint NOT NULL,
    version integer NOT NULL,
    definition jsonb NOT NULL,
    job_ids bigint[] NOT NULL,
    zone text NOT NULL,
    calendar text,
    replaced_at timestamp with time zone
);
ALTER TABLE public.flow_version ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.flow_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.group_hour (
    hour timestamp with time zone NOT NULL,
    group_id integer NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    stopped bigint NOT NULL,
    skipped bigint NOT NULL,
    started bigint NOT NULL,
    late_ms_sum bigint NOT NULL,
    late_ms_max bigint NOT NULL
)
WITH (fillfactor='20', vacuum_truncate='false');
CREATE TABLE public.group_role (
    account_id bigint,
    token_id bigint,
    group_id integer NOT NULL,
    role text NOT NULL,
    CONSTRAINT group_role_check CHECK ((num_nonnulls(account_id, token_id) = 1)),
    CONSTRAINT group_role_role_check CHECK ((role = ANY (ARRAY['viewer'::text, 'operator'::text, 'editor'::text])))
);
CREATE TABLE public.imported_group (
    name text NOT NULL,
    title text NOT NULL,
    addresses text[] NOT NULL
);
CREATE TABLE public.imported_job (
    job_id bigint NOT NULL,
    origin text NOT NULL,
    fingerprint text NOT NULL,
    version integer NOT NULL,
    cut_over_at timestamp with time zone
);
CREATE TABLE public.imported_user (
    name text NOT NULL
);
CREATE TABLE public.installation (
    only_row boolean DEFAULT true NOT NULL,
    zone text,
    held boolean DEFAULT false NOT NULL,
    alive_at timestamp with time zone DEFAULT now() NOT NULL,
    back_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    misfire_before timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    admin_token_hash text,
    CONSTRAINT installation_only_row_check CHECK (only_row)
);
CREATE TABLE public.job (
    id bigint NOT NULL,
    group_id integer NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    spec jsonb NOT NULL,
    children bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    calendar text,
    enabled boolean NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    anchor timestamp with time zone NOT NULL,
    script_version bigint DEFAULT 0 NOT NULL,
    problem text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    deleted_at timestamp with time zone,
    search text GENERATED ALWAYS AS (lower(((((((name || chr(10)) || COALESCE((spec ->> 'description'::text), ''::text)) || chr(10)) || COALESCE((spec ->> 'handler'::text), ''::text)) || chr(10)) || COALESCE((spec ->> 'owner'::text), ''::text)))) STORED,
    CONSTRAINT job_kind_check CHECK ((kind = ANY (ARRAY['job'::text, 'flow'::text])))
);
CREATE TABLE public.job_change (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    retimed_at timestamp with time zone
);
ALTER TABLE public.job_change ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.job_change_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.job_group (
    id integer NOT NULL,
    name text NOT NULL,
    title text DEFAULT ''::text NOT NULL,
    token text NOT NULL,
    previous_token text,
    previous_token_until timestamp with time zone,
    allow_weak_token boolean DEFAULT false NOT NULL,
    addresses text[] DEFAULT '{}'::text[] NOT NULL,
    allowed_ranges text[] DEFAULT '{}'::text[] NOT NULL,
    alerts jsonb,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.job_group ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.job_group_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.job_hour (
    job_id bigint NOT NULL,
    hour timestamp with time zone NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    stopped bigint NOT NULL,
    skipped bigint NOT NULL,
    last_run_id bigint NOT NULL,
    last_at timestamp with time zone NOT NULL,
    last_state text
)
WITH (fillfactor='50', vacuum_truncate='false');
ALTER TABLE public.job ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    MAXVALUE 2147483647
    CACHE 1
);
CREATE TABLE public.job_schedule (
    job_id bigint NOT NULL,
    next_at timestamp with time zone,
    version integer NOT NULL,
    after_end boolean NOT NULL
)
WITH (vacuum_truncate='false');
CREATE TABLE public.job_script (
    job_id bigint NOT NULL,
    version bigint NOT NULL,
    language text NOT NULL,
    source text NOT NULL,
    author text NOT NULL,
    note text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.live_fire (
    id bigint NOT NULL,
    open integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (vacuum_truncate='false');
CREATE TABLE public.live_run (
    id bigint NOT NULL,
    fire_id bigint NOT NULL,
    job_id bigint NOT NULL,
    scheduled_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    intake_at timestamp with time zone,
    group_id integer NOT NULL,
    shard_index integer NOT NULL,
    shard_total integer NOT NULL,
    attempt integer NOT NULL,
    route integer DEFAULT 0 NOT NULL,
    trigger text NOT NULL,
    state text DEFAULT 'scheduled'::text NOT NULL,
    executor text,
    instance text,
    message text,
    progress integer,
    stop_reason text,
    detail jsonb
)
WITH (vacuum_truncate='false');
CREATE TABLE public.login_failure (
    name_hash text NOT NULL,
    network text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.login_network (
    account_id bigint NOT NULL,
    network text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.login_session (
    id bigint NOT NULL,
    hash text NOT NULL,
    account_id bigint NOT NULL,
    scope text NOT NULL,
    address text NOT NULL,
    agent text NOT NULL,
    idle interval NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
ALTER TABLE public.login_session ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.login_session_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.node (
    id text NOT NULL,
    name text NOT NULL,
    url text NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    lease_until timestamp with time zone NOT NULL
)
WITH (fillfactor='10');
CREATE TABLE public.refused_registration (
    group_name text NOT NULL,
    address text NOT NULL,
    caller text NOT NULL,
    reason text NOT NULL,
    first_at timestamp with time zone DEFAULT now() NOT NULL,
    last_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.run (
    id bigint NOT NULL,
    fire_id bigint NOT NULL,
    job_id bigint NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL,
    scheduled_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone NOT NULL,
    group_id integer NOT NULL,
    shard_index integer NOT NULL,
    shard_total integer NOT NULL,
    attempt integer NOT NULL,
    trigger text NOT NULL,
    state text NOT NULL,
    executor text,
    message text,
    detail jsonb,
    instants bigint,
    last_instant timestamp with time zone,
    late_result jsonb,
    log text
)
PARTITION BY RANGE (stored_at);
CREATE TABLE public.run_20270102 (
    id bigint NOT NULL,
    fire_id bigint NOT NULL,
    job_id bigint NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL,
    scheduled_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone NOT NULL,
    group_id integer NOT NULL,
    shard_index integer NOT NULL,
    shard_total integer NOT NULL,
    attempt integer NOT NULL,
    trigger text NOT NULL,
    state text NOT NULL,
    executor text,
    message text,
    detail jsonb,
    instants bigint,
    last_instant timestamp with time zone,
    late_result jsonb,
    log text
);
CREATE TABLE public.run_20270103 (
    id bigint NOT NULL,
    fire_id bigint NOT NULL,
    job_id bigint NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL,
    scheduled_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone NOT NULL,
    group_id integer NOT NULL,
    shard_index integer NOT NULL,
    shard_total integer NOT NULL,
    attempt integer NOT NULL,
    trigger text NOT NULL,
    state text NOT NULL,
    executor text,
    message text,
    detail jsonb,
    instants bigint,
    last_instant timestamp with time zone,
    late_result jsonb,
    log text
);
CREATE TABLE public.run_20270104 (
    id bigint NOT NULL,
    fire_id bigint NOT NULL,
    job_id bigint NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL,
    scheduled_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone NOT NULL,
    group_id integer NOT NULL,
    shard_index integer NOT NULL,
    shard_total integer NOT NULL,
    attempt integer NOT NULL,
    trigger text NOT NULL,
    state text NOT NULL,
    executor text,
    message text,
    detail jsonb,
    instants bigint,
    last_instant timestamp with time zone,
    late_result jsonb,
    log text
);
CREATE TABLE public.run_20270105 (
    id bigint NOT NULL,
    fire_id bigint NOT NULL,
    job_id bigint NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL,
    scheduled_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone NOT NULL,
    group_id integer NOT NULL,
    shard_index integer NOT NULL,
    shard_total integer NOT NULL,
    attempt integer NOT NULL,
    trigger text NOT NULL,
    state text NOT NULL,
    executor text,
    message text,
    detail jsonb,
    instants bigint,
    last_instant timestamp with time zone,
    late_result jsonb,
    log text
);
CREATE SEQUENCE public.run_id
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE SEQUENCE public.slice_epoch
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.slice (
    id integer NOT NULL,
    owner text,
    epoch bigint DEFAULT nextval('public.slice_epoch'::regclass) NOT NULL,
    sending boolean DEFAULT false NOT NULL,
    sent_until timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL
);
CREATE VIEW public.timed_alert_job AS
 SELECT job.id,
    job.version,
    job.enabled,
    public.alert_rules(g.alerts, job.spec) AS rules
   FROM ( SELECT job_1.id
           FROM public.job job_1
          WHERE (((job_1.spec -> 'alerts'::text) ?| ARRAY['runningLongerThan'::text, 'deadline'::text, 'successEvery'::text]) AND (job_1.deleted_at IS NULL))
        UNION
         SELECT unnest(ARRAY( SELECT job_1.id
                   FROM public.job job_1
                  WHERE ((job_1.group_id = g_1.id) AND (job_1.deleted_at IS NULL)))) AS unnest
           FROM public.job_group g_1
          WHERE (g_1.alerts ?| ARRAY['runningLongerThan'::text, 'deadline'::text, 'successEvery'::text])) timed,
    (LATERAL ( SELECT job_1.id,
            job_1.group_id,
            job_1.kind,
            job_1.name,
            job_1.spec,
            job_1.children,
            job_1.calendar,
            job_1.enabled,
            job_1.version,
            job_1.anchor,
            job_1.script_version,
            job_1.problem,
            job_1.created_at,
            job_1.updated_at,
            job_1.deleted_at,
            job_1.search
           FROM public.job job_1
          WHERE (job_1.id = timed.id)
         OFFSET 0) job
     JOIN public.job_group g ON ((g.id = job.group_id)));
CREATE TABLE public.trigger_key (
    job_id bigint NOT NULL,
    key text NOT NULL,
    fire_id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.uncounted (
    id bigint NOT NULL,
    hour timestamp with time zone NOT NULL,
    job_ids bigint[] NOT NULL,
    group_ids integer[] NOT NULL,
    run_ids bigint[] NOT NULL,
    states text[] NOT NULL,
    instants bigint[] NOT NULL,
    ended_at timestamp with time zone[] NOT NULL,
    late_ms bigint[] NOT NULL
)
WITH (vacuum_truncate='false');
ALTER TABLE ONLY public.uncounted ALTER COLUMN job_ids SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.uncounted ALTER COLUMN group_ids SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.uncounted ALTER COLUMN run_ids SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.uncounted ALTER COLUMN states SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.uncounted ALTER COLUMN instants SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.uncounted ALTER COLUMN ended_at SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.uncounted ALTER COLUMN late_ms SET STORAGE EXTERNAL;
ALTER TABLE public.uncounted ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.uncounted_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE ONLY public.run ATTACH PARTITION public.run_20270102 FOR VALUES FROM ('2027-01-02 00:00:00+00') TO ('2027-01-03 00:00:00+00');
ALTER TABLE ONLY public.run ATTACH PARTITION public.run_20270103 FOR VALUES FROM ('2027-01-03 00:00:00+00') TO ('2027-01-04 00:00:00+00');
ALTER TABLE ONLY public.run ATTACH PARTITION public.run_20270104 FOR VALUES FROM ('2027-01-04 00:00:00+00') TO ('2027-01-05 00:00:00+00');
ALTER TABLE ONLY public.run ATTACH PARTITION public.run_20270105 FOR VALUES FROM ('2027-01-05 00:00:00+00') TO ('2027-01-06 00:00:00+00');
INSERT INTO public.account OVERRIDING SYSTEM VALUE VALUES (1, 'admin', 'admin', 'hmac:$2a$10$ykAe.psNE9Woh9WpoNVMruvZewOt3JLK5kpQaltp7D41C5iBPYw6u', 0, true, NULL, true, 1, '2027-01-02 14:16:01.995136+00', NULL);
INSERT INTO public.account OVERRIDING SYSTEM VALUE VALUES (2, 'ann', 'ann', 'hmac:$2a$10$p18E.pV7d92axn/D0qEt6.J7txb0v6Du9itXMIyEbdVLGSr/qiXHG', 0, false, NULL, false, 1, '2027-01-02 14:16:03.88054+00', '2027-01-02 14:16:03.994515+00');
INSERT INTO public.alert OVERRIDING SYSTEM VALUE VALUES (2, 'failure', 1, 10, 1, 18, 'timed_out', NULL, 'Timed out after 1s', '2027-01-02 14:16:06.851441+00', '2027-01-02 14:16:06.851441+00', NULL, NULL);
INSERT INTO public.alert OVERRIDING SYSTEM VALUE VALUES (3, 'approval', 1, 14, 1, NULL, NULL, 21, 'Business date 2027-01-29: Step "report" waits for approval', '2027-01-02 14:16:07.052478+00', '2027-01-02 14:16:07.052478+00', '2027-01-02 14:16:07.141882+00', '2027-01-02 14:16:07.141882+00');
INSERT INTO public.alert OVERRIDING SYSTEM VALUE VALUES (4, 'approval', 1, 14, 1, NULL, NULL, 26, 'Business date 2027-02-01: Step "report" waits for approval', '2027-01-02 14:16:07.316961+00', '2027-01-02 14:16:07.316961+00', NULL, NULL);
INSERT INTO public.alert OVERRIDING SYSTEM VALUE VALUES (5, 'failure', 1, 15, 1, NULL, NULL, 33, 'Business date 2027-02-01: The step "broken" failed. Later runs wait until this one is resumed or given up', '2027-01-02 14:16:07.509885+00', '2027-01-02 14:16:07.509885+00', NULL, NULL);
INSERT INTO public.alert OVERRIDING SYSTEM VALUE VALUES (1, 'failure', 1, 8, 2, 35, 'failed', NULL, 'After 2 attempts: ledger is locked', '2027-01-02 14:16:05.755504+00', '2027-01-02 14:16:07.509885+00', NULL, NULL);
INSERT INTO public.alert_channel VALUES ('ops', '{"url": "http://receiver.invalid/ops", "name": "ops", "type": "webhook", "secret": "signing-key", "interval": "1s"}', '2027-01-02 14:16:02.950322+00', '2027-01-02 14:16:07.927708+00', NULL, NULL);
INSERT INTO public.alert_delivery OVERRIDING SYSTEM VALUE VALUES (1, 'ops', '', '[{"id": 1, "job": "broken", "log": "", "flow": false, "kind": "failure", "count": 1, "fresh": 1, "group": "billing", "jobId": 8, "runId": 17, "state": "open", "change": "opened", "lastAt": "2027-01-02T14:16:05.755504Z", "reason": "After 2 attempts: ledger is locked", "groupId": 1, "openedAt": "2027-01-02T14:16:05.755504Z", "runState": "failed", "flowRunId": null, "resolvedAt": null}, {"id": 2, "job": "slow", "log": "", "flow": false, "kind": "failure", "count": 1, "fresh": 1, "group": "billing", "jobId": 10, "runId": 18, "state": "open", "change": "opened", "lastAt": "2027-01-02T14:16:06.851441Z", "reason": "Timed out after 1s", "groupId": 1, "openedAt": "2027-01-02T14:16:06.851441Z", "runState": "timed_out", "flowRunId": null, "resolvedAt": null}, {"id": 3, "job": "end-of-day", "log": "", "flow": true, "kind": "approval", "count": 1, "fresh": 1, "group": "billing", "jobId": 14, "runId": null, "state": "open", "change": "opened", "lastAt": "2027-01-02T14:16:07.052478Z", "reason": "Business date 2027-01-29: Step \"report\" waits for approval", "groupId": 1, "openedAt": "2027-01-02T14:16:07.052478Z", "runState": null, "flowRunId": 21, "resolvedAt": null}, {"id": 4, "job": "end-of-day", "log": "", "flow": true, "kind": "approval", "count": 1, "fresh": 1, "group": "billing", "jobId": 14, "runId": null, "state": "open", "change": "opened", "lastAt": "2027-01-02T14:16:07.316961Z", "reason": "Business date 2027-02-01: Step \"report\" waits for approval", "groupId": 1, "openedAt": "2027-01-02T14:16:07.316961Z", "runState": null, "flowRunId": 26, "resolvedAt": null}, {"id": 1, "job": "broken", "log": "", "flow": false, "kind": "failure", "count": 2, "fresh": 1, "group": "billing", "jobId": 8, "runId": 35, "state": "open", "change": "repeated", "lastAt": "2027-01-02T14:16:07.509885Z", "reason": "After 2 attempts: ledger is locked", "groupId": 1, "openedAt": "2027-01-02T14:16:05.755504Z", "runState": "failed", "flowRunId": null, "resolvedAt": null}, {"id": 5, "job": "stuck", "log": "", "flow": true, "kind": "failure", "count": 1, "fresh": 1, "group": "billing", "jobId": 15, "runId": null, "state": "open", "change": "opened", "lastAt": "2027-01-02T14:16:07.509885Z", "reason": "Business date 2027-02-01: The step \"broken\" failed. Later runs wait until this one is resumed or given up", "groupId": 1, "openedAt": "2027-01-02T14:16:07.509885Z", "runState": null, "flowRunId": 33, "resolvedAt": null}]', 6, 'sent', 1, NULL, '2027-01-02 14:17:07.765067+00', NULL, '2027-01-02 14:16:05.763069+00', '2027-01-02 14:16:07.927708+00');
INSERT INTO public.alert_told VALUES (2, 1, false, 1, '2027-01-02 14:16:07.854046+00', '{1}');
INSERT INTO public.alert_told VALUES (3, 1, false, 1, '2027-01-02 14:16:08.067088+00', '{1}');
INSERT INTO public.alert_told VALUES (4, 1, false, 1, '2027-01-02 14:16:08.324481+00', '{1}');
INSERT INTO public.alert_told VALUES (1, 2, false, 1, '2027-01-02 14:16:08.516818+00', '{1}');
INSERT INTO public.alert_told VALUES (5, 1, false, 1, '2027-01-02 14:16:08.516818+00', '{1}');
INSERT INTO public.alert_watch VALUES (5, 1, '{"channels": ["ops"], "deadline": "3h", "summaryEvery": "1s", "runningLongerThan": "1h"}', '2027-01-02 14:16:07.131974+00', '1970-01-01 00:00:00+00', '2027-01-29 20:02:38.618+00');
INSERT INTO public.api_token OVERRIDING SYSTEM VALUE VALUES (1, 'deploy', '69e0f8b2f5f52724cf824bd12899bb9875e8032e5063025310680480a20c6710', NULL, false, NULL, false, '2027-01-02 14:16:04.03128+00', NULL, NULL);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-02 14:16:01.995136+00', '(host)', 'create', 'user/1', 'admin', NULL, NULL, '{"roles": {}, "scripts": true, "administrator": true}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (2, '2027-01-02 14:16:02.950322+00', 'admin-token', 'create', 'alert-channel/ops', 'ops', NULL, NULL, '{"name": "ops", "type": "webhook", "origin": "http://receiver.invalid", "signed": true, "interval": "1s"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (3, '2027-01-02 14:16:03.262432+00', 'admin-token', 'create', 'group/billing', 'billing', 1, NULL, '{"title": "", "addresses": [], "allowedRanges": [], "allowWeakToken": false}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (4, '2027-01-02 14:16:03.440342+00', 'admin-token', 'update', 'group/billing', 'billing', 1, '{"title": "", "addresses": [], "allowedRanges": [], "allowWeakToken": false}', '{"title": "结算", "alerts": {"channels": ["ops"], "summaryEvery": "1s"}, "addresses": [], "allowedRanges": [], "allowWeakToken": false}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (5, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'group/reports', 'reports', 2, NULL, '{"title": "", "addresses": [], "allowedRanges": ["127.0.0.0/8"], "allowWeakToken": false}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (6, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'calendar/bank', 'bank', NULL, NULL, '{"holidays": ["2027-01-01", "2027-10-01"], "workingDays": ["2027-02-14"], "workingWeek": ["mon", "tue", "wed", "thu", "fri"]}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (7, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/1', 'cron', 1, NULL, '{"name": "cron", "owner": "", "param": "", "route": "round_robin", "shards": 1, "enabled": true, "groupId": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "childIds": [], "schedule": {"cron": "*/2 * * * * ?", "zone": "Asia/Shanghai"}, "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (8, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/2', 'every', 1, NULL, '{"name": "every", "owner": "", "param": "", "route": "round_robin", "shards": 1, "enabled": true, "groupId": 1, "handler": "echo", "misfire": "skip", "overlap": "allow", "childIds": [], "schedule": {"every": "2s"}, "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (9, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/3', 'delay', 1, NULL, '{"name": "delay", "owner": "", "param": "", "route": "failover", "shards": 1, "enabled": true, "groupId": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "childIds": [], "schedule": {"delay": "1s"}, "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (10, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/4', 'at', 1, NULL, '{"name": "at", "owner": "", "param": "", "route": "round_robin", "shards": 1, "enabled": true, "groupId": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "childIds": [], "schedule": {"at": "2126-01-31T10:30:00Z"}, "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (11, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/5', 'month-end', 1, NULL, '{"name": "month-end", "owner": "", "param": "", "route": "round_robin", "alerts": {"deadline": "3h", "runningLongerThan": "1h"}, "shards": 1, "enabled": true, "groupId": 1, "handler": "echo", "misfire": "catch_up", "overlap": "queue", "childIds": [], "schedule": {"cron": "0 18 * * *", "zone": "Europe/Berlin", "jitter": "5m", "calendar": "bank", "workingDay": -1}, "queueLimit": 1000, "description": "", "catchUpLimit": 2, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (12, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/6', 'settle', 1, NULL, '{"name": "settle", "owner": "treasury", "param": "0123", "route": "round_robin", "shards": 2, "enabled": true, "groupId": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "childIds": [7], "queueLimit": 1000, "description": "It''s \"quoted\", 中文", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (13, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/7', 'report', 1, NULL, '{"name": "report", "owner": "", "param": "报告", "route": "broadcast", "shards": 1, "enabled": true, "groupId": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "childIds": [], "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (14, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/8', 'broken', 1, NULL, '{"name": "broken", "owner": "", "param": "ledger is locked", "retry": {"max": 1, "backoff": "100ms", "maxBackoff": "1h"}, "route": "round_robin", "shards": 1, "enabled": true, "groupId": 1, "handler": "fail", "misfire": "fire_once", "overlap": "queue", "childIds": [], "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (15, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/9', 'retried', 1, NULL, '{"name": "retried", "owner": "", "param": "", "retry": {"max": 1, "backoff": "1h", "maxBackoff": "1h"}, "route": "round_robin", "shards": 1, "enabled": true, "groupId": 1, "handler": "fail", "misfire": "fire_once", "overlap": "queue", "childIds": [], "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (16, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/10', 'slow', 1, NULL, '{"name": "slow", "owner": "", "param": "60000", "route": "round_robin", "shards": 1, "enabled": true, "groupId": 1, "handler": "sleep", "misfire": "fire_once", "overlap": "skip", "timeout": "1s", "childIds": [], "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (17, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/11', 'deleted', 1, NULL, '{"name": "deleted", "owner": "", "param": "", "route": "round_robin", "shards": 1, "enabled": true, "groupId": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "childIds": [], "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (18, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/12', 'gated', 1, NULL, '{"name": "gated", "owner": "", "param": "", "route": "round_robin", "script": {"version": 1798899363507, "language": "shell"}, "shards": 1, "enabled": true, "groupId": 1, "misfire": "fire_once", "overlap": "queue", "childIds": [], "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (19, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'job/13', 'paused', 2, NULL, '{"name": "paused", "owner": "", "param": "", "route": "round_robin", "shards": 1, "enabled": false, "groupId": 2, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "childIds": [], "schedule": {"cron": "0 0 9 15 * ?", "zone": "Asia/Shanghai", "calendar": "bank", "onDayOff": "previous"}, "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (20, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'flow/14', 'end-of-day', 1, NULL, '{"name": "end-of-day", "owner": "", "param": "", "steps": [{"job": "settle", "name": "settle", "after": [], "param": "${businessDate:yyyyMMdd}"}, {"job": "report", "name": "report", "after": ["settle"], "param": "${message:settle}", "approval": true}], "enabled": true, "groupId": 1, "misfire": "fire_once", "ordered": false, "overlap": "queue", "schedule": {"cron": "0 0 23 31 12 ? 2126", "zone": "Asia/Shanghai"}, "queueLimit": 1000, "description": "", "businessDate": {"calendar": "bank", "workingDays": -1}, "catchUpLimit": 1000}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (21, '2027-01-02 14:16:03.440342+00', 'admin-token', 'create', 'flow/15', 'stuck', 1, NULL, '{"name": "stuck", "owner": "", "param": "", "steps": [{"job": "broken", "name": "broken", "after": []}, {"job": "report", "name": "report", "after": ["broken"]}], "enabled": true, "groupId": 1, "ordered": true, "description": ""}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (22, '2027-01-02 14:16:03.440342+00', 'admin-token', 'apply', 'job_file', 'job file', NULL, NULL, '{"created": 17, "deleted": 0, "updated": 1}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (23, '2027-01-02 14:16:03.74545+00', 'admin-token', 'update', 'job/12', 'gated', 1, '{"name": "gated", "owner": "", "param": "", "route": "round_robin", "script": {"version": 1798899363507, "language": "shell"}, "shards": 1, "enabled": true, "groupId": 1, "misfire": "fire_once", "overlap": "queue", "childIds": [], "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{"name": "gated", "owner": "", "param": "", "route": "round_robin", "script": {"version": 1798899363763, "language": "shell"}, "shards": 1, "enabled": true, "groupId": 1, "misfire": "fire_once", "overlap": "queue", "childIds": [], "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (24, '2027-01-02 14:16:03.88054+00', 'admin-token', 'create', 'user/2', 'ann', NULL, NULL, '{"roles": {"billing": "operator"}, "scripts": false, "administrator": false}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (25, '2027-01-02 14:16:03.994515+00', 'ann', 'login', 'user/2', 'ann', NULL, NULL, '{"scope": "console", "address": "127.0.0.1"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (26, '2027-01-02 14:16:04.03128+00', 'admin-token', 'create', 'token/1', 'token:deploy', NULL, NULL, '{"roles": {"billing": "editor"}, "scripts": false, "expiresAt": "never", "administrator": false}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (27, '2027-01-02 14:16:04.841395+00', 'admin-token', 'trigger', 'job/6', 'settle', 1, NULL, '{"fireId": 10}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (28, '2027-01-02 14:16:05.370241+00', 'admin-token', 'trigger', 'job/7', 'report', 1, NULL, '{"fireId": 14}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (29, '2027-01-02 14:16:05.472943+00', 'admin-token', 'trigger', 'job/11', 'deleted', 1, NULL, '{"fireId": 15}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (30, '2027-01-02 14:16:05.567729+00', 'admin-token', 'delete', 'job/11', 'deleted', 1, '{"name": "deleted", "owner": "", "param": "", "route": "round_robin", "shards": 1, "enabled": true, "groupId": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "childIds": [], "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', NULL);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (31, '2027-01-02 14:16:05.613338+00', 'admin-token', 'trigger', 'job/8', 'broken', 1, NULL, '{"fireId": 16}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (32, '2027-01-02 14:16:05.826481+00', 'admin-token', 'trigger', 'job/10', 'slow', 1, NULL, '{"fireId": 18}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (33, '2027-01-02 14:16:06.91857+00', 'admin-token', 'trigger', 'job/10', 'slow', 1, NULL, '{"fireId": 20}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (34, '2027-01-02 14:16:06.926883+00', 'admin-token', 'kill', 'fire/20', 'slow', 1, NULL, NULL);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (35, '2027-01-02 14:16:06.972806+00', 'admin-token', 'trigger', 'flow/14', 'end-of-day', 1, NULL, '{"fireId": 21}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (36, '2027-01-02 14:16:07.10775+00', 'admin-token', 'approve', 'flow-run/21', 'end-of-day', 1, NULL, '{"step": "report", "reason": "checked"}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (37, '2027-01-02 14:16:07.284769+00', 'admin-token', 'trigger', 'flow/14', 'end-of-day', 1, NULL, '{"fireId": 26}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (38, '2027-01-02 14:16:07.370441+00', 'admin-token', 'trigger', 'flow/15', 'stuck', 1, NULL, '{"fireId": 33}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (39, '2027-01-02 14:16:07.568173+00', 'admin-token', 'trigger', 'job/4', 'at', 1, NULL, '{"fireId": 36}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (40, '2027-01-02 14:16:07.582009+00', 'admin-token', 'trigger', 'job/9', 'retried', 1, NULL, '{"fireId": 37}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (41, '2027-01-02 14:16:07.616158+00', 'admin-token', 'trigger', 'job/12', 'gated', 1, NULL, '{"fireId": 39}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (42, '2027-01-02 14:16:07.900153+00', 'admin-token', 'trigger', 'job/12', 'gated', 1, NULL, '{"fireId": 40}');
INSERT INTO public.calendar VALUES ('bank', '{"holidays": ["2027-01-01", "2027-10-01"], "workingDays": ["2027-02-14"], "workingWeek": ["mon", "tue", "wed", "thu", "fri"]}', '2027-01-02 14:16:03.440342+00');
INSERT INTO public.executor VALUES (1, 'f3b6ab3e-8fdb-4b42-b143-6294bc9205aa', 'http://executor.invalid/', false, 'd521dae966a6c0fc70be4bd3cc9893a9ec50de2b9f78f2cf', 'up', false, '{command,echo,fail,sleep}', '{shell}', NULL, '2027-01-02 14:16:05.127815+00', '2027-01-02 14:16:05.127815+00', '2027-01-02 14:16:05.127815+00');
INSERT INTO public.flow_run VALUES (21, 14, 1, NULL, '2027-01-02 14:16:06.976+00', '2027-01-02 14:16:06.992+00', '2027-01-02 14:16:07.155+00', 1, '2027-01-29', 'manual', 'admin-token', 'north', 'succeeded', '', 'ss', '{}');
INSERT INTO public.flow_run VALUES (26, 14, 1, 26, '2027-01-02 14:16:07.286+00', '2027-01-02 14:16:07.296+00', NULL, 1, '2027-02-01', 'manual', 'admin-token', 'north', 'running', '', 'sa', '{}');
INSERT INTO public.flow_run VALUES (33, 15, 2, 33, '2027-01-02 14:16:07.371+00', '2027-01-02 14:16:07.376+00', '2027-01-02 14:16:07.51+00', 1, '2027-02-01', 'manual', 'admin-token', 'north', 'failed', 'The step "broken" failed', 'fb', '{}');
INSERT INTO public.flow_step VALUES (21, 0, 6, '{22}', '2027-01-02 14:16:06.992+00', '2027-01-02 14:16:07.052+00', '20270129
20270129', '', NULL);
INSERT INTO public.flow_step VALUES (21, 1, 7, '{25}', '2027-01-02 14:16:07.116+00', '2027-01-02 14:16:07.155+00', '20270129
20270129', 'Approved by admin-token: checked', NULL);
INSERT INTO public.flow_step VALUES (26, 0, 6, '{27}', '2027-01-02 14:16:07.296+00', '2027-01-02 14:16:07.317+00', '20270201
20270201', '', NULL);
INSERT INTO public.flow_step VALUES (33, 0, 8, '{34}', '2027-01-02 14:16:07.376+00', '2027-01-02 14:16:07.51+00', 'ledger is locked', '', NULL);
INSERT INTO public.flow_version OVERRIDING SYSTEM VALUE VALUES (1, 14, 1, '{"steps": [{"job": "settle", "name": "settle", "after": [], "param": "${businessDate:yyyyMMdd}"}, {"job": "report", "name": "report", "after": ["settle"], "param": "${message:settle}", "approval": true}], "ordered": false, "businessDate": {"calendar": "bank", "workingDays": -1}}', '{6,7}', 'Asia/Shanghai', 'bank', NULL);
INSERT INTO public.flow_version OVERRIDING SYSTEM VALUE VALUES (2, 15, 1, '{"steps": [{"job": "broken", "name": "broken", "after": []}, {"job": "report", "name": "report", "after": ["broken"]}], "ordered": true}', '{8,7}', 'Asia/Shanghai', NULL, NULL);
INSERT INTO public.group_hour VALUES ('2027-01-02 14:00:00+00', 1, 22, 6, 1, 0, 9, 2424, 1272);
INSERT INTO public.group_role VALUES (2, NULL, 1, 'operator');
INSERT INTO public.group_role VALUES (NULL, 1, 1, 'editor');
INSERT INTO public.installation VALUES (true, 'Asia/Shanghai', false, '2027-01-02 14:16:08.237961+00', '1970-01-01 00:00:00+00', '1970-01-01 00:00:00+00', '3d63e7514b6e51489fbc23a84d34cbb8820e566e88cb319d14fb6ebd9d56b3b9');
INSERT INTO public.job VALUES (1, 1, 'job', 'cron', '{"owner": "", "param": "", "route": "round_robin", "shards": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "schedule": {"cron": "*/2 * * * * ?", "zone": "Asia/Shanghai"}, "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{}', NULL, true, 1, '2027-01-02 14:16:03+00', 1798899363507, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (2, 1, 'job', 'every', '{"owner": "", "param": "", "route": "round_robin", "shards": 1, "handler": "echo", "misfire": "skip", "overlap": "allow", "schedule": {"every": "2s"}, "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{}', NULL, true, 1, '2027-01-02 14:16:03+00', 1798899363507, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (3, 1, 'job', 'delay', '{"owner": "", "param": "", "route": "failover", "shards": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "schedule": {"delay": "1s"}, "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{}', NULL, true, 1, '2027-01-02 14:16:03+00', 1798899363507, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (4, 1, 'job', 'at', '{"owner": "", "param": "", "route": "round_robin", "shards": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "schedule": {"at": "2126-01-31T10:30:00Z"}, "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{}', NULL, true, 1, '2027-01-02 14:16:03+00', 1798899363507, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (5, 1, 'job', 'month-end', '{"owner": "", "param": "", "route": "round_robin", "alerts": {"deadline": "3h", "runningLongerThan": "1h"}, "shards": 1, "handler": "echo", "misfire": "catch_up", "overlap": "queue", "schedule": {"cron": "0 18 * * *", "zone": "Europe/Berlin", "jitter": "5m", "calendar": "bank", "workingDay": -1}, "queueLimit": 1000, "description": "", "catchUpLimit": 2, "executorWait": "5m", "overlapScope": "group"}', '{}', 'bank', true, 1, '2027-01-02 14:16:03+00', 1798899363507, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (6, 1, 'job', 'settle', '{"owner": "treasury", "param": "0123", "route": "round_robin", "shards": 2, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "queueLimit": 1000, "description": "It''s \"quoted\", 中文", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{7}', NULL, true, 1, '2027-01-02 14:16:03+00', 1798899363507, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (7, 1, 'job', 'report', '{"owner": "", "param": "报告", "route": "broadcast", "shards": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{}', NULL, true, 1, '2027-01-02 14:16:03+00', 1798899363507, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (8, 1, 'job', 'broken', '{"owner": "", "param": "ledger is locked", "retry": {"max": 1, "backoff": "100ms", "maxBackoff": "1h"}, "route": "round_robin", "shards": 1, "handler": "fail", "misfire": "fire_once", "overlap": "queue", "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{}', NULL, true, 1, '2027-01-02 14:16:03+00', 1798899363507, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (9, 1, 'job', 'retried', '{"owner": "", "param": "", "retry": {"max": 1, "backoff": "1h", "maxBackoff": "1h"}, "route": "round_robin", "shards": 1, "handler": "fail", "misfire": "fire_once", "overlap": "queue", "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{}', NULL, true, 1, '2027-01-02 14:16:03+00', 1798899363507, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (10, 1, 'job', 'slow', '{"owner": "", "param": "60000", "route": "round_robin", "shards": 1, "handler": "sleep", "misfire": "fire_once", "overlap": "skip", "timeout": "1s", "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{}', NULL, true, 1, '2027-01-02 14:16:03+00', 1798899363507, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (13, 2, 'job', 'paused', '{"owner": "", "param": "", "route": "round_robin", "shards": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "schedule": {"cron": "0 0 9 15 * ?", "zone": "Asia/Shanghai", "calendar": "bank", "onDayOff": "previous"}, "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{}', 'bank', false, 1, '2027-01-02 14:16:03+00', 1798899363507, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (14, 1, 'flow', 'end-of-day', '{"owner": "", "param": "", "route": "round_robin", "shards": 1, "misfire": "fire_once", "overlap": "queue", "schedule": {"cron": "0 0 23 31 12 ? 2126", "zone": "Asia/Shanghai"}, "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{}', NULL, true, 1, '2027-01-02 14:16:03+00', 1798899363571, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (15, 1, 'flow', 'stuck', '{"owner": "", "param": "", "route": "round_robin", "shards": 1, "misfire": "catch_up", "overlap": "queue", "queueLimit": 100000, "description": "", "catchUpLimit": 100000, "executorWait": "5m", "overlapScope": "group"}', '{}', NULL, true, 1, '2027-01-02 14:16:03+00', 1798899363602, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.440342+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (12, 1, 'job', 'gated', '{"owner": "", "param": "", "route": "round_robin", "script": {"source": "echo before; until [ -e \"$GATE\" ]; do sleep 0.1; done; echo after", "language": "shell"}, "shards": 1, "misfire": "fire_once", "overlap": "queue", "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{}', NULL, true, 2, '2027-01-02 14:16:03+00', 1798899363763, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:03.74545+00', NULL, DEFAULT);
INSERT INTO public.job VALUES (11, 1, 'job', 'deleted', '{"owner": "", "param": "", "route": "round_robin", "shards": 1, "handler": "echo", "misfire": "fire_once", "overlap": "queue", "queueLimit": 1000, "description": "", "catchUpLimit": 1000, "executorWait": "5m", "overlapScope": "group"}', '{}', NULL, false, 2, '2027-01-02 14:16:03+00', 1798899363507, NULL, '2027-01-02 14:16:03.440342+00', '2027-01-02 14:16:05.567729+00', '2027-01-02 14:16:05.567729+00', DEFAULT);
INSERT INTO public.job_group VALUES (1, 'billing', '结算', 'd521dae966a6c0fc70be4bd3cc9893a9ec50de2b9f78f2cf', NULL, NULL, false, '{}', '{}', '{"channels": ["ops"], "summaryEvery": "1s"}', '2027-01-02 14:16:03.262432+00');
INSERT INTO public.job_group VALUES (2, 'reports', '', 'd22cf065d201954aa1adc6bf247dc11c5a276f71c2955836', NULL, NULL, false, '{}', '{127.0.0.0/8}', NULL, '2027-01-02 14:16:03.440342+00');
INSERT INTO public.job_hour VALUES (11, '2027-01-02 14:00:00+00', 1, 0, 0, 0, 15, '2027-01-02 14:16:05.498+00', 'succeeded');
INSERT INTO public.job_hour VALUES (10, '2027-01-02 14:00:00+00', 0, 1, 1, 0, 20, '2027-01-02 14:16:06.94+00', 'cancelled');
INSERT INTO public.job_hour VALUES (2, '2027-01-02 14:00:00+00', 2, 0, 0, 0, 7, '2027-01-02 14:16:07.037+00', 'succeeded');
INSERT INTO public.job_hour VALUES (14, '2027-01-02 14:00:00+00', 1, 0, 0, 0, 21, '2027-01-02 14:16:07.16+00', 'succeeded');
INSERT INTO public.job_hour VALUES (6, '2027-01-02 14:00:00+00', 6, 0, 0, 0, 28, '2027-01-02 14:16:07.312+00', 'succeeded');
INSERT INTO public.job_hour VALUES (7, '2027-01-02 14:00:00+00', 5, 0, 0, 0, 29, '2027-01-02 14:16:07.331+00', 'succeeded');
INSERT INTO public.job_hour VALUES (8, '2027-01-02 14:00:00+00', 0, 4, 0, 0, 35, '2027-01-02 14:16:07.506+00', 'failed');
INSERT INTO public.job_hour VALUES (9, '2027-01-02 14:00:00+00', 0, 1, 0, 0, 37, '2027-01-02 14:16:07.596+00', 'failed');
INSERT INTO public.job_hour VALUES (1, '2027-01-02 14:00:00+00', 3, 0, 0, 0, 3, '2027-01-02 14:16:08.005+00', 'succeeded');
INSERT INTO public.job_hour VALUES (3, '2027-01-02 14:00:00+00', 4, 0, 0, 0, 30, '2027-01-02 14:16:08.369+00', 'succeeded');
INSERT INTO public.job_schedule VALUES (4, '2126-01-31 10:30:00+00', 1, false);
INSERT INTO public.job_schedule VALUES (5, '2027-01-29 17:02:38.618+00', 1, false);
INSERT INTO public.job_schedule VALUES (6, NULL, 1, false);
INSERT INTO public.job_schedule VALUES (7, NULL, 1, false);
INSERT INTO public.job_schedule VALUES (8, NULL, 1, false);
INSERT INTO public.job_schedule VALUES (9, NULL, 1, false);
INSERT INTO public.job_schedule VALUES (10, NULL, 1, false);
INSERT INTO public.job_schedule VALUES (13, NULL, 1, false);
INSERT INTO public.job_schedule VALUES (14, '2126-12-31 15:00:00+00', 1, false);
INSERT INTO public.job_schedule VALUES (15, NULL, 1, false);
INSERT INTO public.job_schedule VALUES (12, NULL, 2, false);
INSERT INTO public.job_schedule VALUES (11, NULL, 2, false);
INSERT INTO public.job_schedule VALUES (1, '2027-01-02 14:16:16+00', 1, false);
INSERT INTO public.job_schedule VALUES (3, NULL, 1, true);
INSERT INTO public.job_schedule VALUES (2, '2027-01-02 14:16:17+00', 1, false);
INSERT INTO public.job_script VALUES (12, 1798899363507, 'shell', 'true', 'admin-token', '', '2027-01-02 14:16:03.525+00');
INSERT INTO public.job_script VALUES (12, 1798899363763, 'shell', 'echo before; until [ -e "$GATE" ]; do sleep 0.1; done; echo after', 'admin-token', '', '2027-01-02 14:16:03.77+00');
INSERT INTO public.live_run VALUES (4, 4, 1, '2027-01-02 14:16:10+00', '2027-01-02 14:16:10+00', NULL, NULL, 1, 0, 1, 1, 0, 'schedule', 'scheduled', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.live_run VALUES (8, 8, 2, '2027-01-02 14:16:09+00', '2027-01-02 14:16:09+00', NULL, NULL, 1, 0, 1, 1, 0, 'schedule', 'scheduled', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.live_run VALUES (9, 9, 2, '2027-01-02 14:16:11+00', '2027-01-02 14:16:11+00', NULL, NULL, 1, 0, 1, 1, 0, 'schedule', 'scheduled', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.live_run VALUES (31, 31, 1, '2027-01-02 14:16:12+00', '2027-01-02 14:16:12+00', NULL, NULL, 1, 0, 1, 1, 1, 'schedule', 'scheduled', 'http://executor.invalid/', 'f3b6ab3e-8fdb-4b42-b143-6294bc9205aa', NULL, NULL, NULL, NULL);
INSERT INTO public.live_run VALUES (32, 32, 1, '2027-01-02 14:16:14+00', '2027-01-02 14:16:14+00', NULL, NULL, 1, 0, 1, 1, 1, 'schedule', 'scheduled', 'http://executor.invalid/', 'f3b6ab3e-8fdb-4b42-b143-6294bc9205aa', NULL, NULL, NULL, NULL);
INSERT INTO public.live_run VALUES (26, 26, 14, '2027-01-02 14:16:07.286+00', '2027-01-02 14:16:07.286+00', '2027-01-02 14:16:07.295+00', NULL, 1, 0, 1, 1, 1, 'manual', 'running', NULL, NULL, NULL, NULL, NULL, '{"by": "admin-token", "param": "north", "businessDate": "2027-02-01"}');
INSERT INTO public.live_run VALUES (33, 33, 15, '2027-01-02 14:16:07.371+00', '2027-01-02 14:16:07.371+00', '2027-01-02 14:16:07.376+00', NULL, 1, 0, 1, 1, 1, 'manual', 'running', NULL, NULL, NULL, NULL, NULL, '{"by": "admin-token", "param": "north", "businessDate": "2027-02-01"}');
INSERT INTO public.live_run VALUES (36, 36, 4, '2126-01-01 00:00:00+00', '2126-01-01 00:00:00+00', NULL, '2126-01-01 00:00:00+00', 1, 0, 1, 1, 0, 'manual', 'scheduled', NULL, NULL, NULL, NULL, NULL, '{"by": "admin-token", "param": "later"}');
INSERT INTO public.live_run VALUES (38, 37, 9, '2027-01-02 14:16:07.584+00', '2027-01-02 15:18:16.976+00', NULL, NULL, 1, 0, 1, 2, 0, 'manual', 'scheduled', NULL, NULL, NULL, NULL, NULL, '{"by": "admin-token"}');
INSERT INTO public.live_run VALUES (39, 39, 12, '2027-01-02 14:16:07.618+00', '2027-01-02 14:16:07.618+00', '2027-01-02 14:16:07.638+00', NULL, 1, 0, 1, 1, 1, 'manual', 'running', 'http://executor.invalid/', 'f3b6ab3e-8fdb-4b42-b143-6294bc9205aa', NULL, NULL, NULL, '{"by": "admin-token"}');
INSERT INTO public.live_run VALUES (40, 40, 12, '2027-01-02 14:16:07.901+00', '2027-01-02 14:16:07.901+00', NULL, NULL, 1, 0, 1, 1, 1, 'manual', 'waiting', NULL, NULL, 'Waiting for an earlier fire of the job to end', NULL, NULL, '{"by": "admin-token"}');
INSERT INTO public.live_run VALUES (41, 41, 3, '2027-01-02 14:16:09.381+00', '2027-01-02 14:16:09.381+00', NULL, NULL, 1, 0, 1, 1, 0, 'schedule', 'scheduled', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.live_run VALUES (42, 42, 2, '2027-01-02 14:16:13+00', '2027-01-02 14:16:13+00', NULL, NULL, 1, 0, 1, 1, 1, 'schedule', 'scheduled', 'http://executor.invalid/', 'f3b6ab3e-8fdb-4b42-b143-6294bc9205aa', NULL, NULL, NULL, NULL);
INSERT INTO public.live_run VALUES (43, 43, 2, '2027-01-02 14:16:15+00', '2027-01-02 14:16:15+00', NULL, NULL, 1, 0, 1, 1, 1, 'schedule', 'scheduled', 'http://executor.invalid/', 'f3b6ab3e-8fdb-4b42-b143-6294bc9205aa', NULL, NULL, NULL, NULL);
INSERT INTO public.login_network VALUES (2, '127.0.0.1', '2027-01-02 14:16:03.994515+00');
INSERT INTO public.login_session OVERRIDING SYSTEM VALUE VALUES (1, 'e79c275586fa78bb608dd58c370dc094a6c18d88dcc7797400fe723ecab52a9e', 2, 'console', '127.0.0.1', 'Java-http-client/17.0.15', '02:00:00', '2027-01-02 14:16:03.994515+00', '2027-01-02 14:16:03.994515+00', '2027-01-03 14:16:03.994515+00');
INSERT INTO public.run_20270102 VALUES (1, 1, 1, '2027-01-02 14:16:05.299894+00', '2027-01-02 14:16:04+00', '2027-01-02 14:16:05.272+00', '2027-01-02 14:16:05.273+00', 1, 0, 1, 1, 'schedule', 'succeeded', 'http://executor.invalid/', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (10, 10, 6, '2027-01-02 14:16:05.299894+00', '2027-01-02 14:16:04.851+00', '2027-01-02 14:16:05.274+00', '2027-01-02 14:16:05.274+00', 1, 0, 2, 1, 'manual', 'succeeded', 'http://executor.invalid/', '0123', '{"by": "admin-token"}', NULL, NULL, NULL, '2027-01-02T14:16:05.274Z 0123
');
INSERT INTO public.run_20270102 VALUES (11, 10, 6, '2027-01-02 14:16:05.299894+00', '2027-01-02 14:16:04.851+00', '2027-01-02 14:16:05.275+00', '2027-01-02 14:16:05.275+00', 1, 1, 2, 1, 'manual', 'succeeded', 'http://executor.invalid/', '0123', '{"by": "admin-token"}', NULL, NULL, NULL, '2027-01-02T14:16:05.275Z 0123
');
INSERT INTO public.run_20270102 VALUES (6, 6, 2, '2027-01-02 14:16:05.299894+00', '2027-01-02 14:16:05+00', '2027-01-02 14:16:05.275+00', '2027-01-02 14:16:05.275+00', 1, 0, 1, 1, 'schedule', 'succeeded', 'http://executor.invalid/', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (5, 5, 3, '2027-01-02 14:16:05.319054+00', '2027-01-02 14:16:04.507+00', '2027-01-02 14:16:05.293+00', '2027-01-02 14:16:05.293+00', 1, 0, 1, 1, 'schedule', 'succeeded', 'http://executor.invalid/', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (12, 12, 7, '2027-01-02 14:16:05.353922+00', '2027-01-02 14:16:05.306+00', '2027-01-02 14:16:05.348+00', '2027-01-02 14:16:05.348+00', 1, 0, 1, 1, 'parent', 'succeeded', 'http://executor.invalid/', '报告', '{"inputs": {"settle": "0123\n0123"}, "sourceFireId": 10}', NULL, NULL, NULL, '2027-01-02T14:16:05.348Z 报告
');
INSERT INTO public.run_20270102 VALUES (14, 14, 7, '2027-01-02 14:16:05.396542+00', '2027-01-02 14:16:05.37+00', '2027-01-02 14:16:05.392+00', '2027-01-02 14:16:05.393+00', 1, 0, 1, 1, 'manual', 'succeeded', 'http://executor.invalid/', '报告 one', '{"by": "admin-token", "param": "报告 one"}', NULL, NULL, NULL, '2027-01-02T14:16:05.392Z 报告 one
');
INSERT INTO public.run_20270102 VALUES (15, 15, 11, '2027-01-02 14:16:05.503331+00', '2027-01-02 14:16:05.476+00', '2027-01-02 14:16:05.497+00', '2027-01-02 14:16:05.498+00', 1, 0, 1, 1, 'manual', 'succeeded', 'http://executor.invalid/', NULL, '{"by": "admin-token"}', NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (16, 16, 8, '2027-01-02 14:16:05.641097+00', '2027-01-02 14:16:05.614+00', '2027-01-02 14:16:05.637+00', '2027-01-02 14:16:05.638+00', 1, 0, 1, 1, 'manual', 'failed', 'http://executor.invalid/', 'ledger is locked', '{"by": "admin-token"}', NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (17, 16, 8, '2027-01-02 14:16:05.755504+00', '2027-01-02 14:16:05.614+00', '2027-01-02 14:16:05.752+00', '2027-01-02 14:16:05.752+00', 1, 0, 1, 2, 'manual', 'failed', 'http://executor.invalid/', 'ledger is locked', '{"by": "admin-token"}', NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (2, 2, 1, '2027-01-02 14:16:06.011388+00', '2027-01-02 14:16:06+00', '2027-01-02 14:16:06.008+00', '2027-01-02 14:16:06.008+00', 1, 0, 1, 1, 'schedule', 'succeeded', 'http://executor.invalid/', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (13, 13, 3, '2027-01-02 14:16:06.332876+00', '2027-01-02 14:16:06.32+00', '2027-01-02 14:16:06.329+00', '2027-01-02 14:16:06.329+00', 1, 0, 1, 1, 'schedule', 'succeeded', 'http://executor.invalid/', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (18, 18, 10, '2027-01-02 14:16:06.851441+00', '2027-01-02 14:16:05.827+00', '2027-01-02 14:16:05.842+00', '2027-01-02 14:16:06.848+00', 1, 0, 1, 1, 'manual', 'timed_out', 'http://executor.invalid/', 'Timed out after 1s', '{"by": "admin-token"}', NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (20, 20, 10, '2027-01-02 14:16:06.939456+00', '2126-01-01 00:00:00+00', NULL, '2027-01-02 14:16:06.94+00', 1, 0, 1, 1, 'manual', 'cancelled', NULL, 'Killed by admin-token', '{"by": "admin-token"}', NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (7, 7, 2, '2027-01-02 14:16:07.045644+00', '2027-01-02 14:16:07+00', '2027-01-02 14:16:07.037+00', '2027-01-02 14:16:07.037+00', 1, 0, 1, 1, 'schedule', 'succeeded', 'http://executor.invalid/', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (22, 22, 6, '2027-01-02 14:16:07.052478+00', '2027-01-02 14:16:06.976+00', '2027-01-02 14:16:07.047+00', '2027-01-02 14:16:07.047+00', 1, 0, 2, 1, 'flow', 'succeeded', 'http://executor.invalid/', '20270129', '{"step": "settle", "param": "20270129", "flowParam": "north", "flowRunId": 21, "businessDate": "2027-01-29"}', NULL, NULL, NULL, '2027-01-02T14:16:07.047Z 20270129
');
INSERT INTO public.run_20270102 VALUES (23, 22, 6, '2027-01-02 14:16:07.052478+00', '2027-01-02 14:16:06.976+00', '2027-01-02 14:16:07.047+00', '2027-01-02 14:16:07.047+00', 1, 1, 2, 1, 'flow', 'succeeded', 'http://executor.invalid/', '20270129', '{"step": "settle", "param": "20270129", "flowParam": "north", "flowRunId": 21, "businessDate": "2027-01-29"}', NULL, NULL, NULL, '2027-01-02T14:16:07.047Z 20270129
');
INSERT INTO public.run_20270102 VALUES (24, 24, 7, '2027-01-02 14:16:07.082898+00', '2027-01-02 14:16:07.052+00', '2027-01-02 14:16:07.079+00', '2027-01-02 14:16:07.079+00', 1, 0, 1, 1, 'parent', 'succeeded', 'http://executor.invalid/', '报告', '{"inputs": {"settle": "20270129\n20270129"}, "sourceFireId": 22}', NULL, NULL, NULL, '2027-01-02T14:16:07.079Z 报告
');
INSERT INTO public.run_20270102 VALUES (25, 25, 7, '2027-01-02 14:16:07.154232+00', '2027-01-02 14:16:06.976+00', '2027-01-02 14:16:07.146+00', '2027-01-02 14:16:07.146+00', 1, 0, 1, 1, 'flow', 'succeeded', 'http://executor.invalid/', '20270129
20270129', '{"step": "report", "param": "20270129\n20270129", "inputs": {"settle": "20270129\n20270129"}, "flowParam": "north", "flowRunId": 21, "businessDate": "2027-01-29"}', NULL, NULL, NULL, '2027-01-02T14:16:07.146Z 20270129
20270129
');
INSERT INTO public.run_20270102 VALUES (21, 21, 14, '2027-01-02 14:16:07.154232+00', '2027-01-02 14:16:06.976+00', '2027-01-02 14:16:06.991+00', '2027-01-02 14:16:07.16+00', 1, 0, 1, 1, 'manual', 'succeeded', NULL, NULL, '{"by": "admin-token", "param": "north", "businessDate": "2027-01-29"}', NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (27, 27, 6, '2027-01-02 14:16:07.316961+00', '2027-01-02 14:16:07.286+00', '2027-01-02 14:16:07.312+00', '2027-01-02 14:16:07.312+00', 1, 0, 2, 1, 'flow', 'succeeded', 'http://executor.invalid/', '20270201', '{"step": "settle", "param": "20270201", "flowParam": "north", "flowRunId": 26, "businessDate": "2027-02-01"}', NULL, NULL, NULL, '2027-01-02T14:16:07.312Z 20270201
');
INSERT INTO public.run_20270102 VALUES (28, 27, 6, '2027-01-02 14:16:07.316961+00', '2027-01-02 14:16:07.286+00', '2027-01-02 14:16:07.312+00', '2027-01-02 14:16:07.312+00', 1, 1, 2, 1, 'flow', 'succeeded', 'http://executor.invalid/', '20270201', '{"step": "settle", "param": "20270201", "flowParam": "north", "flowRunId": 26, "businessDate": "2027-02-01"}', NULL, NULL, NULL, '2027-01-02T14:16:07.312Z 20270201
');
INSERT INTO public.run_20270102 VALUES (29, 29, 7, '2027-01-02 14:16:07.338807+00', '2027-01-02 14:16:07.317+00', '2027-01-02 14:16:07.331+00', '2027-01-02 14:16:07.331+00', 1, 0, 1, 1, 'parent', 'succeeded', 'http://executor.invalid/', '报告', '{"inputs": {"settle": "20270201\n20270201"}, "sourceFireId": 27}', NULL, NULL, NULL, '2027-01-02T14:16:07.331Z 报告
');
INSERT INTO public.run_20270102 VALUES (19, 19, 3, '2027-01-02 14:16:07.351588+00', '2027-01-02 14:16:07.334+00', '2027-01-02 14:16:07.349+00', '2027-01-02 14:16:07.349+00', 1, 0, 1, 1, 'schedule', 'succeeded', 'http://executor.invalid/', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (34, 34, 8, '2027-01-02 14:16:07.395786+00', '2027-01-02 14:16:07.371+00', '2027-01-02 14:16:07.392+00', '2027-01-02 14:16:07.392+00', 1, 0, 1, 1, 'flow', 'failed', 'http://executor.invalid/', 'ledger is locked', '{"step": "broken", "flowParam": "north", "flowRunId": 33, "businessDate": "2027-02-01"}', NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (35, 34, 8, '2027-01-02 14:16:07.509885+00', '2027-01-02 14:16:07.371+00', '2027-01-02 14:16:07.506+00', '2027-01-02 14:16:07.506+00', 1, 0, 1, 2, 'flow', 'failed', 'http://executor.invalid/', 'ledger is locked', '{"step": "broken", "flowParam": "north", "flowRunId": 33, "businessDate": "2027-02-01"}', NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (37, 37, 9, '2027-01-02 14:16:07.598971+00', '2027-01-02 14:16:07.584+00', '2027-01-02 14:16:07.596+00', '2027-01-02 14:16:07.596+00', 1, 0, 1, 1, 'manual', 'failed', 'http://executor.invalid/', 'Failed, as this handler always does', '{"by": "admin-token"}', NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (3, 3, 1, '2027-01-02 14:16:08.006945+00', '2027-01-02 14:16:08+00', '2027-01-02 14:16:08.005+00', '2027-01-02 14:16:08.005+00', 1, 0, 1, 1, 'schedule', 'succeeded', 'http://executor.invalid/', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.run_20270102 VALUES (30, 30, 3, '2027-01-02 14:16:08.380192+00', '2027-01-02 14:16:08.352+00', '2027-01-02 14:16:08.369+00', '2027-01-02 14:16:08.369+00', 1, 0, 1, 1, 'schedule', 'succeeded', 'http://executor.invalid/', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.schema_history VALUES (1, '1', 'core', 'SQL', 'V1__core.sql', 261477934, 'carillon', '2027-01-02 14:16:01.481544', 61, true);
INSERT INTO public.schema_history VALUES (2, '2', 'audit and scripts', 'SQL', 'V2__audit_and_scripts.sql', -174761417, 'carillon', '2027-01-02 14:16:01.481544', 8, true);
INSERT INTO public.schema_history VALUES (3, '3', 'flows', 'SQL', 'V3__flows.sql', -2064255842, 'carillon', '2027-01-02 14:16:01.481544', 12, true);
INSERT INTO public.schema_history VALUES (4, '4', 'alerts', 'SQL', 'V4__alerts.sql', 1271208782, 'carillon', '2027-01-02 14:16:01.481544', 17, true);
INSERT INTO public.schema_history VALUES (5, '5', 'access', 'SQL', 'V5__access.sql', -26420341, 'carillon', '2027-01-02 14:16:01.481544', 12, true);
INSERT INTO public.schema_history VALUES (6, '6', 'xxl job', 'SQL', 'V6__xxl_job.sql', -1120491905, 'carillon', '2027-01-02 14:16:01.481544', 4, true);
INSERT INTO public.slice VALUES (29, NULL, 65, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (4, NULL, 66, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (0, NULL, 67, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (10, NULL, 68, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (9, NULL, 69, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (7, NULL, 70, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (15, NULL, 71, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (6, NULL, 72, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (26, NULL, 73, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (12, NULL, 74, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (24, NULL, 75, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (19, NULL, 76, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (25, NULL, 77, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (31, NULL, 78, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (30, NULL, 79, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (21, NULL, 80, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (14, NULL, 81, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (3, NULL, 82, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (17, NULL, 83, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (28, NULL, 84, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (22, NULL, 85, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (20, NULL, 86, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (13, NULL, 87, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (1, NULL, 88, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (5, NULL, 89, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (18, NULL, 90, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (2, NULL, 91, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (16, NULL, 92, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (27, NULL, 93, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (23, NULL, 94, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (11, NULL, 95, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.slice VALUES (8, NULL, 96, true, '2027-01-02 14:16:08.414026+00');
INSERT INTO public.trigger_key VALUES (6, 'first', 10, '2027-01-02 14:16:04.841395+00');
SELECT pg_catalog.setval('public.account_id_seq', 2, true);
SELECT pg_catalog.setval('public.alert_delivery_id_seq', 5, true);
SELECT pg_catalog.setval('public.alert_id_seq', 6, true);
SELECT pg_catalog.setval('public.api_token_id_seq', 1, true);
SELECT pg_catalog.setval('public.audit_id_seq', 42, true);
SELECT pg_catalog.setval('public.flow_version_id_seq', 2, true);
SELECT pg_catalog.setval('public.job_change_id_seq', 2, true);
SELECT pg_catalog.setval('public.job_group_id_seq', 2, true);
SELECT pg_catalog.setval('public.job_id_seq', 15, true);
SELECT pg_catalog.setval('public.login_session_id_seq', 1, true);
SELECT pg_catalog.setval('public.run_id', 43, true);
SELECT pg_catalog.setval('public.slice_epoch', 96, true);
SELECT pg_catalog.setval('public.uncounted_id_seq', 1, false);
ALTER TABLE ONLY public.account
    ADD CONSTRAINT account_name_key_key UNIQUE (name_key);
ALTER TABLE ONLY public.account
    ADD CONSTRAINT account_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_channel
    ADD CONSTRAINT alert_channel_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.alert_delivery
    ADD CONSTRAINT alert_delivery_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert
    ADD CONSTRAINT alert_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_told
    ADD CONSTRAINT alert_told_pkey PRIMARY KEY (alert_id);
ALTER TABLE ONLY public.alert_watch
    ADD CONSTRAINT alert_watch_pkey PRIMARY KEY (job_id);
ALTER TABLE ONLY public.api_token
    ADD CONSTRAINT api_token_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.api_token
    ADD CONSTRAINT api_token_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.calendar
    ADD CONSTRAINT calendar_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.executor
    ADD CONSTRAINT executor_pkey PRIMARY KEY (group_id, instance);
ALTER TABLE ONLY public.flow_run
    ADD CONSTRAINT flow_run_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.flow_step
    ADD CONSTRAINT flow_step_pkey PRIMARY KEY (flow_run_id, "position");
ALTER TABLE ONLY public.flow_version
    ADD CONSTRAINT flow_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.group_hour
    ADD CONSTRAINT group_hour_pkey PRIMARY KEY (hour, group_id);
ALTER TABLE ONLY public.group_role
    ADD CONSTRAINT group_role_account_id_group_id_key UNIQUE (account_id, group_id);
ALTER TABLE ONLY public.group_role
    ADD CONSTRAINT group_role_token_id_group_id_key UNIQUE (token_id, group_id);
ALTER TABLE ONLY public.imported_group
    ADD CONSTRAINT imported_group_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.imported_job
    ADD CONSTRAINT imported_job_pkey PRIMARY KEY (job_id);
ALTER TABLE ONLY public.imported_user
    ADD CONSTRAINT imported_user_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.job_change
    ADD CONSTRAINT job_change_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.job_group
    ADD CONSTRAINT job_group_name_key UNIQUE (name);
ALTER TABLE ONLY public.job_group
    ADD CONSTRAINT job_group_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.job_hour
    ADD CONSTRAINT job_hour_pkey PRIMARY KEY (job_id, hour);
ALTER TABLE ONLY public.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.job_schedule
    ADD CONSTRAINT job_schedule_pkey PRIMARY KEY (job_id);
ALTER TABLE ONLY public.job_script
    ADD CONSTRAINT job_script_pkey PRIMARY KEY (job_id, version);
ALTER TABLE ONLY public.live_fire
    ADD CONSTRAINT live_fire_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.live_run
    ADD CONSTRAINT live_run_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.login_network
    ADD CONSTRAINT login_network_pkey PRIMARY KEY (account_id, network);
ALTER TABLE ONLY public.login_session
    ADD CONSTRAINT login_session_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.login_session
    ADD CONSTRAINT login_session_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.node
    ADD CONSTRAINT node_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.refused_registration
    ADD CONSTRAINT refused_registration_pkey PRIMARY KEY (group_name, address);
ALTER TABLE ONLY public.schema_history
    ADD CONSTRAINT schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY public.slice
    ADD CONSTRAINT slice_epoch_key UNIQUE (epoch);
ALTER TABLE ONLY public.slice
    ADD CONSTRAINT slice_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.trigger_key
    ADD CONSTRAINT trigger_key_pkey PRIMARY KEY (job_id, key);
ALTER TABLE ONLY public.uncounted
    ADD CONSTRAINT uncounted_pkey PRIMARY KEY (id);
CREATE INDEX alert_by_group ON public.alert USING btree (group_id, id);
CREATE INDEX alert_by_job ON public.alert USING btree (job_id, id);
CREATE INDEX alert_closed ON public.alert USING btree (closed_at) WHERE (closed_at IS NOT NULL);
CREATE UNIQUE INDEX alert_current ON public.alert USING btree (job_id, kind, group_id) WHERE (closed_at IS NULL);
CREATE INDEX alert_delivery_ended ON public.alert_delivery USING btree (channel, recipient, ended_at) WHERE (ended_at IS NOT NULL);
CREATE UNIQUE INDEX alert_delivery_gathering ON public.alert_delivery USING btree (channel, recipient) WHERE (attempts = 0);
CREATE INDEX alert_delivery_pending ON public.alert_delivery USING btree (channel, recipient, id) WHERE (state = 'pending'::text);
CREATE INDEX alert_watch_due ON public.alert_watch USING btree (check_at);
CREATE UNIQUE INDEX api_token_by_name ON public.api_token USING btree (COALESCE(owner_id, (0)::bigint), name);
CREATE INDEX audit_by_object ON public.audit USING btree (object, id);
CREATE INDEX audit_triggers ON public.audit USING btree (at) WHERE (action = 'trigger'::text);
CREATE INDEX flow_run_by_date ON public.flow_run USING btree (flow_id, business_date);
CREATE INDEX flow_run_by_end ON public.flow_run USING btree (ended_at) WHERE (fire_id IS NULL);
CREATE INDEX flow_run_by_flow ON public.flow_run USING btree (flow_id, id);
CREATE INDEX flow_run_by_state ON public.flow_run USING btree (state, id) WHERE (state <> 'succeeded'::text);
CREATE INDEX flow_run_by_version ON public.flow_run USING btree (version_id);
CREATE INDEX flow_version_by_calendar ON public.flow_version USING btree (calendar) WHERE (calendar IS NOT NULL);
CREATE INDEX flow_version_by_flow ON public.flow_version USING btree (flow_id, id);
CREATE INDEX flow_version_by_job ON public.flow_version USING gin (job_ids) WHERE (replaced_at IS NULL);
CREATE UNIQUE INDEX flow_version_current ON public.flow_version USING btree (flow_id) WHERE (replaced_at IS NULL);
CREATE INDEX job_by_calendar ON public.job USING btree (calendar) WHERE (calendar IS NOT NULL);
CREATE INDEX job_by_group ON public.job USING btree (group_id, id);
CREATE INDEX job_deleted ON public.job USING btree (deleted_at) WHERE (deleted_at IS NOT NULL);
CREATE INDEX job_flagged ON public.job USING btree (id) WHERE (problem IS NOT NULL);
CREATE INDEX job_hour_failing ON public.job_hour USING btree (job_id, hour) WHERE (last_state = ANY (ARRAY['failed'::text, 'timed_out'::text, 'lost'::text]));
CREATE UNIQUE INDEX job_name ON public.job USING btree (name, group_id, kind) WHERE (deleted_at IS NULL);
CREATE INDEX job_parents ON public.job USING gin (children) WHERE (children <> '{}'::bigint[]);
CREATE INDEX job_schedule_due ON public.job_schedule USING btree (next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX job_timed_alerts ON public.job USING btree (id) WHERE (((spec -> 'alerts'::text) ?| ARRAY['runningLongerThan'::text, 'deadline'::text, 'successEvery'::text]) AND (deleted_at IS NULL));
CREATE INDEX live_run_by_job ON public.live_run USING btree (job_id, fire_id);
CREATE INDEX live_run_intake ON public.live_run USING btree (intake_at) WHERE (intake_at IS NOT NULL);
CREATE INDEX login_session_by_account ON public.login_session USING btree (account_id);
CREATE INDEX run_by_fire ON ONLY public.run USING btree (fire_id) WHERE (fire_id <> id);
CREATE INDEX run_20270102_fire_id_idx ON public.run_20270102 USING btree (fire_id) WHERE (fire_id <> id);
CREATE INDEX run_by_group ON ONLY public.run USING btree (group_id, scheduled_at, id);
CREATE INDEX run_20270102_group_id_scheduled_at_id_idx ON public.run_20270102 USING btree (group_id, scheduled_at, id);
CREATE INDEX run_by_id ON ONLY public.run USING btree (id);
CREATE INDEX run_20270102_id_idx ON public.run_20270102 USING btree (id);
CREATE INDEX run_by_job ON ONLY public.run USING btree (job_id, scheduled_at, id);
CREATE INDEX run_20270102_job_id_scheduled_at_id_idx ON public.run_20270102 USING btree (job_id, scheduled_at, id);
CREATE INDEX run_by_time ON ONLY public.run USING btree (scheduled_at, id);
CREATE INDEX run_20270102_scheduled_at_id_idx ON public.run_20270102 USING btree (scheduled_at, id);
CREATE INDEX run_by_state ON ONLY public.run USING btree (state, scheduled_at, id) WHERE (state <> 'succeeded'::text);
CREATE INDEX run_20270102_state_scheduled_at_id_idx ON public.run_20270102 USING btree (state, scheduled_at, id) WHERE (state <> 'succeeded'::text);
CREATE INDEX run_20270103_fire_id_idx ON public.run_20270103 USING btree (fire_id) WHERE (fire_id <> id);
CREATE INDEX run_20270103_group_id_scheduled_at_id_idx ON public.run_20270103 USING btree (group_id, scheduled_at, id);
CREATE INDEX run_20270103_id_idx ON public.run_20270103 USING btree (id);
CREATE INDEX run_20270103_job_id_scheduled_at_id_idx ON public.run_20270103 USING btree (job_id, scheduled_at, id);
CREATE INDEX run_20270103_scheduled_at_id_idx ON public.run_20270103 USING btree (scheduled_at, id);
CREATE INDEX run_20270103_state_scheduled_at_id_idx ON public.run_20270103 USING btree (state, scheduled_at, id) WHERE (state <> 'succeeded'::text);
CREATE INDEX run_20270104_fire_id_idx ON public.run_20270104 USING btree (fire_id) WHERE (fire_id <> id);
CREATE INDEX run_20270104_group_id_scheduled_at_id_idx ON public.run_20270104 USING btree (group_id, scheduled_at, id);
CREATE INDEX run_20270104_id_idx ON public.run_20270104 USING btree (id);
CREATE INDEX run_20270104_job_id_scheduled_at_id_idx ON public.run_20270104 USING btree (job_id, scheduled_at, id);
CREATE INDEX run_20270104_scheduled_at_id_idx ON public.run_20270104 USING btree (scheduled_at, id);
CREATE INDEX run_20270104_state_scheduled_at_id_idx ON public.run_20270104 USING btree (state, scheduled_at, id) WHERE (state <> 'succeeded'::text);
CREATE INDEX run_20270105_fire_id_idx ON public.run_20270105 USING btree (fire_id) WHERE (fire_id <> id);
CREATE INDEX run_20270105_group_id_scheduled_at_id_idx ON public.run_20270105 USING btree (group_id, scheduled_at, id);
CREATE INDEX run_20270105_id_idx ON public.run_20270105 USING btree (id);
CREATE INDEX run_20270105_job_id_scheduled_at_id_idx ON public.run_20270105 USING btree (job_id, scheduled_at, id);
CREATE INDEX run_20270105_scheduled_at_id_idx ON public.run_20270105 USING btree (scheduled_at, id);
CREATE INDEX run_20270105_state_scheduled_at_id_idx ON public.run_20270105 USING btree (state, scheduled_at, id) WHERE (state <> 'succeeded'::text);
CREATE INDEX schema_history_s_idx ON public.schema_history USING btree (success);
CREATE INDEX trigger_key_by_age ON public.trigger_key USING btree (created_at);
ALTER INDEX public.run_by_fire ATTACH PARTITION public.run_20270102_fire_id_idx;
ALTER INDEX public.run_by_group ATTACH PARTITION public.run_20270102_group_id_scheduled_at_id_idx;
ALTER INDEX public.run_by_id ATTACH PARTITION public.run_20270102_id_idx;
ALTER INDEX public.run_by_job ATTACH PARTITION public.run_20270102_job_id_scheduled_at_id_idx;
ALTER INDEX public.run_by_time ATTACH PARTITION public.run_20270102_scheduled_at_id_idx;
ALTER INDEX public.run_by_state ATTACH PARTITION public.run_20270102_state_scheduled_at_id_idx;
ALTER INDEX public.run_by_fire ATTACH PARTITION public.run_20270103_fire_id_idx;
ALTER INDEX public.run_by_group ATTACH PARTITION public.run_20270103_group_id_scheduled_at_id_idx;
ALTER INDEX public.run_by_id ATTACH PARTITION public.run_20270103_id_idx;
ALTER INDEX public.run_by_job ATTACH PARTITION public.run_20270103_job_id_scheduled_at_id_idx;
ALTER INDEX public.run_by_time ATTACH PARTITION public.run_20270103_scheduled_at_id_idx;
ALTER INDEX public.run_by_state ATTACH PARTITION public.run_20270103_state_scheduled_at_id_idx;
ALTER INDEX public.run_by_fire ATTACH PARTITION public.run_20270104_fire_id_idx;
ALTER INDEX public.run_by_group ATTACH PARTITION public.run_20270104_group_id_scheduled_at_id_idx;
ALTER INDEX public.run_by_id ATTACH PARTITION public.run_20270104_id_idx;
ALTER INDEX public.run_by_job ATTACH PARTITION public.run_20270104_job_id_scheduled_at_id_idx;
ALTER INDEX public.run_by_time ATTACH PARTITION public.run_20270104_scheduled_at_id_idx;
ALTER INDEX public.run_by_state ATTACH PARTITION public.run_20270104_state_scheduled_at_id_idx;
ALTER INDEX public.run_by_fire ATTACH PARTITION public.run_20270105_fire_id_idx;
ALTER INDEX public.run_by_group ATTACH PARTITION public.run_20270105_group_id_scheduled_at_id_idx;
ALTER INDEX public.run_by_id ATTACH PARTITION public.run_20270105_id_idx;
ALTER INDEX public.run_by_job ATTACH PARTITION public.run_20270105_job_id_scheduled_at_id_idx;
ALTER INDEX public.run_by_time ATTACH PARTITION public.run_20270105_scheduled_at_id_idx;
ALTER INDEX public.run_by_state ATTACH PARTITION public.run_20270105_state_scheduled_at_id_idx;
ALTER TABLE ONLY public.alert_told
    ADD CONSTRAINT alert_told_alert_id_fkey FOREIGN KEY (alert_id) REFERENCES public.alert(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.api_token
    ADD CONSTRAINT api_token_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.account(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.executor
    ADD CONSTRAINT executor_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.job_group(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.flow_run
    ADD CONSTRAINT flow_run_flow_id_fkey FOREIGN KEY (flow_id) REFERENCES public.job(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.flow_run
    ADD CONSTRAINT flow_run_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.flow_version(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.flow_step
    ADD CONSTRAINT flow_step_flow_run_id_fkey FOREIGN KEY (flow_run_id) REFERENCES public.flow_run(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.flow_version
    ADD CONSTRAINT flow_version_calendar_fkey FOREIGN KEY (calendar) REFERENCES public.calendar(name);
ALTER TABLE ONLY public.flow_version
    ADD CONSTRAINT flow_version_flow_id_fkey FOREIGN KEY (flow_id) REFERENCES public.job(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.group_role
    ADD CONSTRAINT group_role_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.account(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.group_role
    ADD CONSTRAINT group_role_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.job_group(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.group_role
    ADD CONSTRAINT group_role_token_id_fkey FOREIGN KEY (token_id) REFERENCES public.api_token(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.job
    ADD CONSTRAINT job_calendar_fkey FOREIGN KEY (calendar) REFERENCES public.calendar(name);
ALTER TABLE ONLY public.job_script
    ADD CONSTRAINT job_script_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.job(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.login_network
    ADD CONSTRAINT login_network_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.account(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.login_session
    ADD CONSTRAINT login_session_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.account(id) ON DELETE CASCADE;

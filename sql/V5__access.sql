-- Users, their sessions and API tokens. Secrets are stored as hashes only.

create table account (
    id               bigint generated always as identity primary key,
    name             text        not null,
    -- The name without its letter case, folded by the node so that the database's locale plays no part.
    name_key         text        not null unique,
    -- Null while the user cannot log in.
    password         text,
    -- A login counts only if the password that it was checked against is still the user's.
    password_version int         not null default 0,
    administrator    boolean     not null,
    everywhere       text check (everywhere in ('viewer', 'operator', 'editor')),
    scripts          boolean     not null,
    version          int         not null default 1,
    created_at       timestamptz not null default now(),
    last_login_at    timestamptz
);

create table api_token (
    id            bigint generated always as identity primary key,
    name          text        not null,
    hash          text        not null unique,
    -- Null for one made with the administrator's token.
    owner_id      bigint references account on delete cascade,
    administrator boolean     not null,
    everywhere    text check (everywhere in ('viewer', 'operator', 'editor')),
    scripts       boolean     not null,
    created_at    timestamptz not null default now(),
    expires_at    timestamptz,
    last_used_at  timestamptz
);
create unique index api_token_by_name on api_token (coalesce(owner_id, 0), name);

create table group_role (
    account_id bigint references account on delete cascade,
    token_id   bigint references api_token on delete cascade,
    group_id   int  not null references job_group on delete cascade,
    role       text not null check (role in ('viewer', 'operator', 'editor')),
    check (num_nonnulls(account_id, token_id) = 1),
    unique (account_id, group_id),
    unique (token_id, group_id)
);

create table login_session (
    id         bigint generated always as identity primary key,
    hash       text        not null unique,
    account_id bigint      not null references account on delete cascade,
    scope      text        not null,
    address    text        not null,
    agent      text        not null,
    idle       interval    not null,
    created_at timestamptz not null default now(),
    seen_at    timestamptz not null default now(),
    expires_at timestamptz not null
);
create index login_session_by_account on login_session (account_id);

-- Wrong passwords. The name is hashed, because people type their password into the wrong field.
create table login_failure (
    name_hash text        not null,
    network   text        not null,
    at        timestamptz not null default now()
);

-- Where a user has logged in from, which failures elsewhere never shut.
create table login_network (
    account_id bigint      not null references account on delete cascade,
    network    text        not null,
    at         timestamptz not null default now(),
    primary key (account_id, network)
);

-- What an import has learnt of the installation that it read. One row at most.
create table imported_installation (
    singleton      boolean primary key default true check (singleton),
    -- XXL-JOB 3.2 or later, whose clients expect other answers than those of older versions.
    newer          boolean not null,
    -- The import came before the first start, and its administrators must not keep that start from making `admin`.
    admin_expected boolean not null
);

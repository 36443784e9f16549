package io.carillon.bench;

import io.carillon.server.database.DatabaseUrl;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** The server that all systems use, each in a database of its own. */
final class Postgres implements AutoCloseable {
    private final DatabaseUrl url;
    private final Sql admin;
    private final Optional<ProcessHandle> postmaster;
    private final Set<String> databases = ConcurrentHashMap.newKeySet();

    Postgres(DatabaseUrl url) {
        this.url = url;
        admin = new Sql(url);
        postmaster = ProcessHandle.of(admin.number("select pg_backend_pid()"))
                .filter(backend -> backend.info().commandLine().orElse("").contains("postgres"))
                .flatMap(ProcessHandle::parent);
    }

    /** Empty if the server is on another machine. */
    Optional<ProcessHandle> postmaster() {
        return postmaster;
    }

    DatabaseUrl create() {
        String name = "carillon_bench_" + UUID.randomUUID().toString().substring(0, 8);
        admin.execute("create database %s template template0 encoding 'UTF8'", name);
        databases.add(name);
        return url.withDatabase(name);
    }

    void drop(String name) {
        admin.execute("drop database if exists %s with (force)", name);
        databases.remove(name);
    }

    String describe() {
        return "PostgreSQL " + admin.column("show server_version").get(0) + " with "
                + String.join(", ", admin.column("""
                        select name || '=' || current_setting(name) from pg_settings
                        where name in ('fsync', 'synchronous_commit', 'full_page_writes', 'shared_buffers', 'max_wal_size')
                        """));
    }

    @Override
    public void close() {
        databases.forEach(this::drop);
        admin.close();
    }
}

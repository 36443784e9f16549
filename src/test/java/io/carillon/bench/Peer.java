package io.carillon.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import io.carillon.server.database.DatabaseUrl;
import io.carillon.testing.CarillonProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.ObjLongConsumer;

/** Another scheduler, in a process of its own. Its jobs are rows made by SQL, and each fire is one POST. */
abstract class Peer extends Contender {
    static final int THREADS = 50;

    private static final int CONNECTIONS = 30;
    private static final long DAY = Duration.ofDays(1).toMillis();

    private final List<CarillonProcess> process = new ArrayList<>();
    private int jobs;

    Peer(Options options, Postgres postgres) {
        super(options, postgres);
    }

    abstract String schema();

    /** Stores the jobs numbered {@code from} through {@code to}, which fire at {@code first} and then every period. */
    abstract void insert(int from, int to, long first, long periodMillis);

    abstract void deleteAll();

    /** Runs the subclass's {@code main}, which gets the database and the executor's URL. */
    void start() {
        sql.execute(schema());
        process.add(CarillonProcess.mainClass(getClass(), database.withPassword(), executors.url() + "/fire")
                .jvm(options.jvmFlags())
                .jvm("-Dhttp.maxConnections=" + THREADS, "-Dsun.net.http.retryPost=false")
                .start());
        process.get(0).awaitLine("^started$");
    }

    @Override
    List<CarillonProcess> nodes() {
        return process;
    }

    @Override
    void raiseTo(int rate) {
        insert(jobs, rate - 1, Time.secondAfter(0), Time.SECOND);
        sql.execute("analyze");
        jobs = rate;
    }

    @Override
    long scheduleBurst(int count) {
        long instant = Time.secondAfter(2 + count / 2500);
        insert(0, count - 1, instant, DAY);
        sql.execute("analyze");
        return instant;
    }

    @Override
    boolean clear() {
        deleteAll();
        sql.execute("vacuum");
        jobs = 0;
        return true;
    }

    @Override
    OptionalLong stored(Window window) {
        return OptionalLong.empty();
    }

    static HikariDataSource pool(String databaseUrl) {
        DatabaseUrl url = DatabaseUrl.parse(databaseUrl);
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url.jdbcUrl());
        pool.setDataSourceProperties(url.jdbcProperties());
        pool.setMaximumPoolSize(CONNECTIONS);
        return pool;
    }

    /** Posts a job's number and instant over a kept-alive connection, with the JDK's lightest blocking client. */
    static ObjLongConsumer<String> poster(String executorUrl) throws IOException {
        URL url = URI.create(executorUrl).toURL();
        return (job, instant) -> {
            try {
                HttpURLConnection call = (HttpURLConnection) url.openConnection();
                call.setDoOutput(true);
                call.getOutputStream().write((job + " " + instant).getBytes(UTF_8));
                call.getInputStream().close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}

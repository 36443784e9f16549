package io.carillon.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prints one run's log. When the stream breaks off, it goes on from where it was. */
final class LogPrinter {
    private static final String DATA = "data: ";
    private static final String ID = "id: ";

    private final Api api;
    private final Output out;
    private final String path;
    private final boolean raw;
    private String position = "0";

    LogPrinter(Api api, Output out, String runId, boolean raw) {
        this.api = api;
        this.out = out;
        this.path = "runs/" + runId + "/log";
        this.raw = raw;
    }

    /** As far as it is written. */
    void print() {
        try (BufferedReader log = open(Map.of(), Api.PATIENCE)) {
            char[] chunk = new char[8192];
            boolean afterReturn = false;
            for (int read = log.read(chunk); read > 0; read = log.read(chunk)) {
                // A CR LF may be split between two chunks.
                int start = !raw && afterReturn && chunk[0] == '\n' ? 1 : 0;
                afterReturn = chunk[read - 1] == '\r';
                show(new String(chunk, start, read - start));
            }
        } catch (IOException e) {
            throw api.broken(e);
        }
    }

    /** Until the run ends. */
    void follow(Wait wait) {
        if (!wait.until(() -> events(wait)).is("complete")) {
            out.remark("The rest of this log is not available from its executor.");
        }
    }

    /** Gives the last event, unless the stream stops before it. */
    private Optional<Item> events(Wait wait) {
        try (BufferedReader events =
                open(Map.of("Accept", "text/event-stream", "Last-Event-ID", position), wait.patience())) {
            List<String> data = new ArrayList<>();
            String id = position;
            boolean last = false;
            for (String line = events.readLine(); line != null; line = events.readLine()) {
                if (line.startsWith(DATA)) {
                    data.add(line.substring(DATA.length()));
                } else if (line.startsWith(ID)) {
                    id = line.substring(ID.length());
                } else if (!line.isEmpty()) {
                    last |= line.equals("event: end");
                } else if (last) {
                    return Optional.of(Item.of(Item.JSON.fromString(String.join("\n", data), Map.class)));
                } else {
                    show(String.join("\n", data));
                    data.clear();
                    position = id;
                    wait.heard();
                    wait.patience();
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw api.broken(e);
        }
    }

    private BufferedReader open(Map<String, String> headers, Duration patience) {
        return new BufferedReader(new InputStreamReader(api.open(path, headers, patience), UTF_8));
    }

    private void show(String text) {
        out.write(raw ? text : Text.lines(text));
    }
}

package io.carillon.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.executor.RunContext;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What one executor process's handlers did, a line for each start and end. A written line survives {@code kill -9}. */
final class Journal {
    private final OutputStream out;
    private final TrueClock clock;

    /** A buffered journal saves two system calls a run, and is whole only once it is flushed. */
    Journal(Path file, TrueClock clock, boolean buffered) throws IOException {
        OutputStream direct = new FileOutputStream(file.toFile(), true);
        out = buffered ? new BufferedOutputStream(direct, 1 << 16) : direct;
        this.clock = clock;
    }

    void start(RunContext run, String key) {
        write("start " + run.id() + " " + clock.millis() + " " + run.jobId() + " "
                + run.scheduledAt().toEpochMilli() + " " + run.shardIndex() + " " + run.attempt() + " " + key + "\n");
    }

    void end(RunContext run, boolean succeeded) {
        write("end " + run.id() + " " + clock.millis() + " " + succeeded + "\n");
    }

    void flush() throws IOException {
        out.flush();
    }

    static List<Start> read(Path file, boolean resultsOwed) {
        List<Start> starts = new ArrayList<>();
        Map<Long, Integer> open = new HashMap<>();
        try (Stream<String> lines = Files.lines(file)) {
            lines.map(line -> line.split(" ")).forEach(words -> {
                long runId = Long.parseLong(words[1]);
                if (words[0].equals("start")) {
                    open.put(runId, starts.size());
                    starts.add(start(runId, words, resultsOwed));
                } else if (open.containsKey(runId)) {
                    int index = open.remove(runId);
                    starts.set(index, starts.get(index).ended(Long.parseLong(words[2]), words[3].equals("true")));
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return starts;
    }

    private static Start start(long runId, String[] words, boolean resultOwed) {
        return new Start(
                runId,
                Long.parseLong(words[3]),
                Long.parseLong(words[4]),
                Integer.parseInt(words[5]),
                Integer.parseInt(words[6]),
                words[7].intern(),
                Long.parseLong(words[2]),
                Start.NEVER,
                false,
                resultOwed);
    }

    private void write(String line) {
        try {
            out.write(line.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

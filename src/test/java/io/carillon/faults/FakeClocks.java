package io.carillon.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Sets the time of day of single processes with libfaketime. Their monotonic clock stays true. */
record FakeClocks(Path folder) {
    static Optional<Path> library() {
        return Stream.of("x86_64-linux-gnu/", "aarch64-linux-gnu/", "")
                .map(platform -> Path.of("/usr/lib/" + platform + "faketime/libfaketime.so.1"))
                .filter(Files::exists)
                .findFirst();
    }

    Map<String, String> environment(String member) {
        return Map.of(
                "LD_PRELOAD", library().orElseThrow().toString(),
                "FAKETIME_TIMESTAMP_FILE", folder.resolve(member + ".clock").toString(),
                "FAKETIME_CACHE_DURATION", "1",
                "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                // With this workaround on, the JVM's timed waits return at once and it spins.
                "FAKETIME_FORCE_MONOTONIC_FIX", "0");
    }

    /** A running process follows within two seconds. */
    void set(String member, int offsetSeconds) {
        try {
            Path draft = Files.writeString(folder.resolve(member + ".draft"), "%+d\n".formatted(offsetSeconds));
            Files.move(draft, folder.resolve(member + ".clock"), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.carillon.testing;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Free loopback ports, never the same one twice: a test often picks several before anything listens on them. */
public final class FreePort {
    private static final Set<Integer> GIVEN = ConcurrentHashMap.newKeySet();

    private FreePort() {}

    public static int find() {
        return IntStream.generate(io.carillon.platform.host.FreePort::find)
                .filter(GIVEN::add)
                .findFirst()
                .orElseThrow();
    }
}

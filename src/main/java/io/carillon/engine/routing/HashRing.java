package io.carillon.engine.routing;

import io.carillon.core.group.Executor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Consistent hashing with XXL-JOB's points and hash, so that an imported job stays on the executor that it had. */
final class HashRing {
    private static final int POINTS_PER_EXECUTOR = 100;

    private final NavigableMap<Long, Integer> points = new TreeMap<>();

    HashRing(List<Executor> executors) {
        for (int index = 0; index < executors.size(); index++) {
            for (int point = 0; point < POINTS_PER_EXECUTOR; point++) {
                points.put(hash("SHARD-" + executors.get(index).address() + "-NODE-" + point), index);
            }
        }
    }

    int indexOf(long jobHash) {
        return Objects.requireNonNullElse(points.ceilingEntry(jobHash), points.firstEntry())
                .getValue();
    }

    static long hash(String key) {
        try {
            byte[] digest = MessageDigest.getInstance("MD5").digest(key.getBytes(StandardCharsets.UTF_8));
            return Integer.toUnsignedLong(
                    ByteBuffer.wrap(digest).order(ByteOrder.LITTLE_ENDIAN).getInt());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Consistent hashing needs MD5", e);
        }
    }
}

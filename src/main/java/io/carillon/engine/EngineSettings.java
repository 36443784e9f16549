package io.carillon.engine;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A node's settings, as far as the engine needs them.
 *
 * @param url where the node's API listens, for operators to see
 * @param executorTrust a PEM file of the authorities that sign executors' certificates; null for the JVM's
 */
public record EngineSettings(
        String nodeName,
        String url,
        Duration misfireThreshold,
        Duration retention,
        @Nullable Path executorTrust) {}

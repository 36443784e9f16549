/**
 * The benchmark: {@link io.carillon.bench.Benchmark} runs named workloads against Carillon and its peers.
 *
 * <p>Every system is judged by the same {@code Tally}, kept in the executors' process, and by the same {@code Trial}. One
 * system runs at a time. Nothing here changes how the product behaves: SQL is used only to load history, to stop a load
 * that has been measured, and to check what was stored.
 */
package io.carillon.bench;

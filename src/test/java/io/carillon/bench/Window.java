package io.carillon.bench;

/** The fires to count: each of {@code slots} at each of {@code seconds} whole seconds from {@code first}, in epoch ms. */
record Window(long first, int seconds, int slots) {
    static Window after(int warmupSeconds, int seconds, int slots) {
        return new Window(Time.secondAfter(warmupSeconds), seconds, slots);
    }

    long end() {
        return first + seconds * Time.SECOND;
    }

    long fires() {
        return (long) seconds * slots;
    }
}

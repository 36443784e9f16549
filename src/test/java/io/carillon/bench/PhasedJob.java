package io.carillon.bench;

/**
 * A job of the XXL-JOB driver. XXL-JOB sends the time at which it dispatches a run, not the scheduled instant, so the job's
 * parameter carries what implies the instant. A slot has one job for each second of the period.
 */
record PhasedJob(int slot, int period, int phase) {
    static final String HANDLER = "phased";

    private static final long EARLY_MILLIS = 100;

    static PhasedJob numbered(int number, int period) {
        return new PhasedJob(number / period, period, number % period);
    }

    static PhasedJob ofParam(String param) {
        String[] words = param.split(" ", -1);
        return new PhasedJob(Integer.parseInt(words[0]), Integer.parseInt(words[1]), Integer.parseInt(words[2]));
    }

    String param() {
        return slot + " " + period + " " + phase;
    }

    String cron() {
        return phase + "/" + period + " * * * * ?";
    }

    /** The latest instant of the phase, for a run that was sent at this time. */
    long instant(long sentMillis) {
        long second = (sentMillis + EARLY_MILLIS) / Time.SECOND;
        return (second - Math.floorMod(second - phase, period)) * Time.SECOND;
    }
}

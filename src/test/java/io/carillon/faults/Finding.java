package io.carillon.faults;

import io.carillon.input.Words;

/** One thing that went wrong. */
record Finding(Rule rule, String detail) {
    /** A slow machine can cause a failure of timing, or one of a row's demands, but never one of correctness. */
    enum Weight {
        CORRECTNESS,
        DEMAND,
        TIMING,
        HARNESS
    }

    enum Rule {
        LOST,
        DOUBLED,
        EARLY,
        OVERLAP,
        NOT_DUE,
        UNFINISHED,
        WRONG_RECORD,
        CRASHED,
        NOT_RUN(Weight.DEMAND),
        UNMET(Weight.DEMAND),
        LATE(Weight.TIMING),
        NOT_TESTED(Weight.HARNESS);

        final Weight weight;

        Rule() {
            this(Weight.CORRECTNESS);
        }

        Rule(Weight weight) {
            this.weight = weight;
        }
    }

    @Override
    public String toString() {
        return Words.of(rule.weight) + ", " + Words.of(rule).replace('_', ' ') + ": " + detail;
    }
}

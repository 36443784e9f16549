package io.carillon.faults;

/**
 * How hard a trial is.
 *
 * @param rate scheduled fires a second
 * @param overloadRate the same during the overload
 * @param quick whether faults are fewer and shorter than the table says
 */
record Size(int rate, int overloadRate, boolean quick) {
    static final Size FULL = new Size(500, 60_000, false);
    static final Size QUICK = new Size(50, 2000, true);

    int pick(int full, int whenQuick) {
        return quick ? whenQuick : full;
    }
}

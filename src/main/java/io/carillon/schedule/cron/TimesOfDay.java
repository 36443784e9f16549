package io.carillon.schedule.cron;

/** The wall times of a cron expression, as a bit per hour, minute and second. */
public record TimesOfDay(long hours, long minutes, long seconds) {
    static final int DAY = 86_400;

    public boolean coversEveryHour() {
        return Long.bitCount(hours) == 24;
    }

    public int size() {
        return Long.bitCount(hours) * Long.bitCount(minutes) * Long.bitCount(seconds);
    }

    /** How many of the times come before this second of the day. */
    int before(int secondOfDay) {
        int hour = secondOfDay / 3600;
        int minute = secondOfDay / 60 % 60;
        int perMinute = Long.bitCount(seconds);
        int count = below(hours, hour) * Long.bitCount(minutes) * perMinute;
        if ((hours >> hour & 1) != 0) {
            count += below(minutes, minute) * perMinute;
            count += (minutes >> minute & 1) != 0 ? below(seconds, secondOfDay % 60) : 0;
        }
        return count;
    }

    /** The second of the day of the time at this index. */
    public int get(int index) {
        int perMinute = Long.bitCount(seconds);
        int perHour = Long.bitCount(minutes) * perMinute;
        return nth(hours, index / perHour) * 3600
                + nth(minutes, index % perHour / perMinute) * 60
                + nth(seconds, index % perMinute);
    }

    private static int below(long bits, int bit) {
        return Long.bitCount(bits & ((1L << bit) - 1));
    }

    private static int nth(long bits, int index) {
        long rest = bits;
        for (int i = 0; i < index; i++) {
            rest &= rest - 1;
        }
        return Long.numberOfTrailingZeros(rest);
    }
}

package io.carillon.flow.run;

import java.util.List;

/** Where a step of a flow run stands. */
public enum StepState {
    WAITING('w'),
    AWAITING_APPROVAL('a'),
    /** For its event, flow or time of day. */
    WATCHING('e'),
    RUNNING('r'),
    SUCCEEDED('s'),
    FAILED('f'),
    /** An operator skipped it. The steps after it go on as if it had succeeded. */
    SKIPPED('k'),
    /** A step before it failed. */
    BLOCKED('b'),
    /** It was for a failure that did not happen, or follows such a step. */
    NOT_NEEDED('n'),
    CANCELLED('c');

    private static final StepState[] BY_LETTER = new StepState['z'];

    static {
        for (StepState state : values()) {
            BY_LETTER[state.letter] = state;
        }
    }

    private final char letter;

    StepState(char letter) {
        this.letter = letter;
    }

    /** Whether only an operator could change it. */
    public boolean isSettled() {
        return compareTo(SUCCEEDED) >= 0;
    }

    /** What people are shown: every kind of waiting but that for a person is just waiting. */
    public StepState shown() {
        return this == WATCHING ? WAITING : this;
    }

    /** The stored form of a flow run's states. */
    public static String letters(List<StepState> states) {
        StringBuilder letters = new StringBuilder(states.size());
        states.forEach(state -> letters.append(state.letter));
        return letters.toString();
    }

    public static List<StepState> ofLetters(String letters) {
        return letters.chars().mapToObj(letter -> BY_LETTER[letter]).toList();
    }
}

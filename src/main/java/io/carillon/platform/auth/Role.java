package io.carillon.platform.auth;

import io.carillon.input.Phrase;

/** What somebody may do in a group. Each role includes those before it. */
public enum Role {
    /** Sees jobs, runs and logs. */
    VIEWER,
    /** Also triggers, pauses, resumes, kills and reruns. */
    OPERATOR,
    /** Also creates, changes and deletes jobs. */
    EDITOR;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    public Phrase phrase() {
        return switch (this) {
            case VIEWER -> Phrase.of("access.viewer");
            case OPERATOR -> Phrase.of("access.operator");
            case EDITOR -> Phrase.of("access.editor");
        };
    }
}

package io.carillon.group;

import io.carillon.input.Phrase;
import java.time.Instant;

/** An executor that was turned away. Its group and address are as it gave them; {@code caller} is where it called from. */
public record RefusedRegistration(
        String group, String address, String caller, Phrase reason, Instant firstAt, Instant lastAt) {}

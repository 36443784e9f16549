package io.carillon.core.job;

import io.carillon.input.Phrase;
import io.carillon.input.Value;
import java.util.regex.Pattern;

/** Reads the names of those whom alerts go to. */
public final class Recipients {
    private static final Pattern ADDRESS = Pattern.compile("[\\w.!#$%&'*+/=?^`{|}~-]+@[\\p{Alnum}.-]+");

    private Recipients() {}

    public static String channelName(Value value) {
        String name = value.line(64);
        if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]*")) {
            throw value.expected(Phrase.of("job.channelName"));
        }
        return name;
    }

    public static String email(Value value) {
        String address = value.line(254);
        if (!ADDRESS.matcher(address).matches()) {
            throw value.expected(Phrase.of("job.email"));
        }
        return address;
    }
}

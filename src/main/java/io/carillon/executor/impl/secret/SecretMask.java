package io.carillon.executor.impl.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.protocol.HttpCredentials;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts stars in the place of a run's secrets, as they are and as a request or an error usually writes them. */
public final class SecretMask {
    public static final SecretMask NONE = new SecretMask(List.of());

    /** A shorter part or encoding of a secret could be in any text by chance. */
    public static final int DISTINCTIVE_LENGTH = 6;

    private static final String CUT = "...";
    private static final Pattern URL = Pattern.compile("(?i)https?://[^/?#]+([^?#]*)\\??([^#]*).*");

    private final List<String> forms;

    private SecretMask(List<String> forms) {
        this.forms = forms;
    }

    public SecretMask and(Collection<String> secrets) {
        return new SecretMask(Stream.concat(forms.stream(), secrets.stream().flatMap(SecretMask::forms))
                .filter(form -> !form.isBlank())
                .distinct()
                .toList());
    }

    /** Also masks the start of a secret that an error has cut short with dots. */
    public String apply(String text) {
        if (forms.isEmpty()) {
            return text;
        }
        BitSet covered = covered(text);
        for (int dots = text.indexOf(CUT); dots >= 0; dots = text.indexOf(CUT, dots + CUT.length())) {
            int begun = begun(text, dots);
            covered.set(begun < DISTINCTIVE_LENGTH ? dots : dots - begun, dots);
        }
        StringBuilder masked = new StringBuilder();
        int done = 0;
        for (int start = covered.nextSetBit(0); start >= 0; start = covered.nextSetBit(done)) {
            masked.append(text, done, start).append(HttpCredentials.HIDDEN);
            done = covered.nextClearBit(start);
        }
        return masked.append(text, done, text.length()).toString();
    }

    /** How much of a stream's text so far can be masked by itself, because no secret goes on past that point. */
    public int settled(String text) {
        int end = text.length() - begun(text, text.length());
        BitSet covered = covered(text);
        return covered.get(end) ? covered.previousClearBit(end) + 1 : end;
    }

    private BitSet covered(String text) {
        BitSet covered = new BitSet();
        for (String form : forms) {
            for (int at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + form.length())) {
                covered.set(at, at + form.length());
            }
        }
        return covered;
    }

    /** The length of the longest start of a secret that ends here. */
    private int begun(String text, int end) {
        int longest = 0;
        for (String form : forms) {
            for (int length = Math.min(form.length() - 1, end); length > longest; length--) {
                longest = text.regionMatches(end - length, form, 0, length) ? length : longest;
            }
        }
        return longest;
    }

    private static Stream<String> forms(String secret) {
        String base64 = Base64.getEncoder().withoutPadding().encodeToString(secret.getBytes(UTF_8));
        return Stream.concat(
                Stream.of(secret, Quoting.inJson(secret), Quoting.inQuery(secret)),
                Stream.of(
                                Stream.of(base64, Quoting.inJson(Quoting.inJson(secret))),
                                secret.lines().map(String::strip),
                                pathAndQuery(secret))
                        .flatMap(more -> more)
                        .filter(form -> form.length() >= DISTINCTIVE_LENGTH));
    }

    /** A webhook's URL is a secret for its path, which logs and error pages give without the host. */
    private static Stream<String> pathAndQuery(String secret) {
        Matcher url = URL.matcher(secret);
        return url.matches() ? Stream.of(url.group(1), url.group(2)) : Stream.empty();
    }
}

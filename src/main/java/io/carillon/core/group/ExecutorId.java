package io.carillon.core.group;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.net.URI;
import java.net.URISyntaxException;

/** One start of an executor: a restart on the same address is another instance. */
public record ExecutorId(String address, String instance) {
    /** Checks an executor's address and gives it the trailing slash by which addresses are compared. */
    public static String address(String text) {
        try {
            URI uri = new URI(text);
            boolean web = "http".equals(uri.getScheme()) || "https".equals(uri.getScheme());
            boolean plain = uri.getRawUserInfo() == null && uri.getRawQuery() == null && uri.getRawFragment() == null;
            if (web && plain && uri.getHost() != null && uri.getPort() <= 0xffff) {
                return text.endsWith("/") ? text : text + "/";
            }
        } catch (URISyntaxException e) {
            throw malformed(text);
        }
        throw malformed(text);
    }

    private static InvalidInput malformed(String text) {
        return new InvalidInput("", Phrase.of("group.address", Words.quote(text)));
    }
}

package io.carillon.alert.channel;

import static io.carillon.input.FieldType.choice;
import static io.carillon.input.FieldType.integer;
import static io.carillon.input.FieldType.line;
import static io.carillon.input.FieldType.text;

import io.carillon.core.job.Recipients;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where an alert channel sends, and with which credentials. */
public sealed interface ChannelTarget {
    /** Every setting, secrets included. For the database only. */
    Map<String, Object> stored();

    /** The settings without their secrets. */
    Map<String, Object> shown();

    /** Texts that must not appear in an error. */
    List<String> secrets();

    /** The text with the secrets blanked out. A peer's error may repeat what it was sent. */
    default String redact(String text) {
        return secrets().stream()
                .filter(secret -> !secret.isEmpty())
                .reduce(text, (clean, secret) -> clean.replace(secret, "***"));
    }

    /** An HTTP endpoint. Its URL is a secret too, since chat services put their token there. */
    record Hook(URI url, String secret) implements ChannelTarget {
        /** Marks a key written in Base64, as Standard Webhooks has it. */
        public static final String BASE64_KEY = "whsec_";

        private static final int SHORTEST_TOKEN = 8;

        static final Shape SHAPE = new Shape("Hook");
        private static final Field<URI> URL =
                SHAPE.optional("url", text(2000, Hook::url), "Required for all types but email. Never shown");
        private static final Field<String> SECRET = SHAPE.optional(
                "secret",
                text(2000, Hook::secret),
                "The signing key for webhook, dingtalk and feishu. Never shown; empty removes it");

        static Hook read(Value channel, @Nullable Hook before) {
            return new Hook(
                    before == null ? URL.from(channel) : URL.or(channel, before.url),
                    SECRET.or(channel, before == null ? "" : before.secret));
        }

        @Override
        public Map<String, Object> stored() {
            return secret.isEmpty() ? Map.of("url", url.toString()) : Map.of("url", url.toString(), "secret", secret);
        }

        @Override
        public Map<String, Object> shown() {
            return Map.of("origin", toString(), "signed", !secret.isEmpty());
        }

        @Override
        public List<String> secrets() {
            List<String> secrets = new ArrayList<>(List.of(url.toString(), secret));
            Arrays.stream((url.getRawPath() + "?" + Objects.requireNonNullElse(url.getRawQuery(), "")).split("[/?&=]"))
                    .filter(part -> part.length() >= SHORTEST_TOKEN)
                    .forEach(secrets::add);
            return secrets;
        }

        @Override
        public String toString() {
            return url.getScheme() + "://" + url.getRawAuthority();
        }

        /** No refusal quotes the value. */
        private static URI url(Value value) {
            Phrase refusal = Phrase.of("alert.badUrl");
            try {
                String text = new URI(hidden(value, refusal)).toASCIIString();
                int colon = text.indexOf(':') + 1;
                URI url = new URI(text.substring(0, colon).toLowerCase(Locale.ROOT) + text.substring(colon));
                boolean plain = url.getRawUserInfo() == null && url.getRawFragment() == null;
                if (!plain || url.getHost() == null || url.getPort() > 0xffff || !text.matches("(?i)https?:.*")) {
                    throw value.invalid(refusal);
                }
                return url;
            } catch (URISyntaxException e) {
                throw value.invalid(Phrase.of("alert.because", refusal, e.getReason()));
            }
        }

        private static String secret(Value value) {
            String secret = hidden(value, Phrase.of("alert.expectedText"));
            try {
                if (secret.startsWith(BASE64_KEY)
                        && Base64.getDecoder().decode(secret.substring(BASE64_KEY.length())).length == 0) {
                    throw value.invalid(Phrase.of("alert.emptyKey", BASE64_KEY));
                }
            } catch (IllegalArgumentException e) {
                throw value.invalid(Phrase.of("alert.keyNotBase64", BASE64_KEY));
            }
            return secret;
        }
    }

    /** An SMTP server, and who gets the alerts that name the channel. */
    record Mail(
            String host, int port, Security security, String username, String password, String from, List<String> to)
            implements ChannelTarget {

        static final FieldType<List<String>> ADDRESSES =
                text(254, Recipients::email).list(50);

        static final Shape SHAPE = new Shape("Mail");
        private static final Field<String> HOST = SHAPE.optional("host", line(255), "Required for email");
        private static final Field<Integer> PORT =
                SHAPE.optional("port", integer(1, 0xffff), "By default the usual one for the security");
        private static final Field<Security> SECURITY =
                SHAPE.optional("security", choice(Security.class), Security.STARTTLS, "");
        private static final Field<String> USERNAME = SHAPE.optional("username", text(255), "", "");
        private static final Field<String> PASSWORD =
                SHAPE.optional("password", text(2000, v -> hidden(v, Phrase.of("alert.expectedText"))), "Never shown");
        private static final Field<String> FROM =
                SHAPE.optional("from", text(254, Recipients::email), "Required for email");
        private static final Field<List<String>> TO = SHAPE.optional("to", ADDRESSES, List.of(), "");

        public enum Security {
            STARTTLS,
            TLS,
            NONE;

            int usualPort() {
                return switch (this) {
                    case STARTTLS -> 587;
                    case TLS -> 465;
                    case NONE -> 25;
                };
            }
        }

        static Mail read(Value channel, @Nullable Mail before) {
            Security security = SECURITY.from(channel);
            String host = HOST.from(channel);
            if (!host.matches("[\\w.-]+|[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,7}")) {
                throw HOST.in(channel).expected(Phrase.of("alert.hostName"));
            }
            int port = PORT.or(channel, security.usualPort());
            String username = USERNAME.from(channel).strip();

            // A stored password goes only where it went before; otherwise an edit could read it back.
            boolean sameServer =
                    before != null && before.host.equals(host) && before.port == port && before.security == security;
            String kept = before != null && sameServer && !username.isEmpty() ? before.password : "";
            String password = PASSWORD.or(channel, kept);
            if (username.isEmpty() != password.isEmpty()) {
                throw username.isEmpty()
                        ? USERNAME.in(channel).invalid(Phrase.of("alert.usernameRequired"))
                        : PASSWORD.in(channel).invalid(Phrase.of("alert.passwordRequired"));
            }
            return new Mail(host, port, security, username, password, FROM.from(channel), TO.from(channel));
        }

        @Override
        public Map<String, Object> stored() {
            Map<String, Object> settings = shown();
            settings.put("password", password);
            return settings;
        }

        @Override
        public Map<String, Object> shown() {
            Map<String, Object> settings = new LinkedHashMap<>();
            settings.put("host", host);
            settings.put("port", port);
            settings.put("security", Words.of(security));
            settings.put("username", username);
            settings.put("from", from);
            settings.put("to", to);
            return settings;
        }

        @Override
        public List<String> secrets() {
            return List.of(password);
        }

        @Override
        public String toString() {
            return host + ":" + port;
        }
    }

    /** Text that is refused without being quoted. */
    private static String hidden(Value value, Phrase refusal) {
        if (value.raw() == null || value.raw() instanceof Number) {
            throw value.invalid(refusal);
        }
        return value.text(2000).strip();
    }
}

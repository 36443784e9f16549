package io.carillon.alert.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.alert.channel.ChannelTarget.Mail.Security;
import io.carillon.input.Phrase;
import io.carillon.platform.net.Outbound;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.ext.mail.LoginOption;
import io.vertx.ext.mail.MailClient;
import io.vertx.ext.mail.MailConfig;
import io.vertx.ext.mail.MailMessage;
import io.vertx.ext.mail.SMTPException;
import io.vertx.ext.mail.StartTLSOptions;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Sends plain-text mail, on a connection of its own each time. */
final class Mailer {
    /** In Base64 with its marks, a word stays within the 75 characters of RFC 2047. */
    private static final int BYTES_PER_WORD = 45;

    /** So many words stay within the 998 characters of a line. */
    private static final int MOST_WORDS = 13;

    private Mailer() {}

    static Future<Void> send(
            Vertx vertx,
            Outbound outbound,
            ChannelTarget.Mail server,
            List<String> to,
            AlertMessage message,
            Duration deadline) {
        if (to.isEmpty()) {
            throw new SendFailure(Phrase.of("alert.noAddresses"), true);
        }
        Letter letter = Letter.of(message, any -> true);
        MailMessage mail = new MailMessage()
                .setFrom(server.from())
                .setTo(to)
                .setSubject(subject(letter.title()))
                .setText(letter.text())
                .addHeader("Auto-Submitted", "auto-generated");
        return outbound.checkedAddress(server.host(), List.of())
                .timeout(deadline.toMillis(), TimeUnit.MILLISECONDS)
                .compose(address -> {
                    // With TLS the client needs the name, and no mail goes to a peer without that name's certificate.
                    String host = server.security() == Security.NONE ? address : server.host();
                    MailClient client = MailClient.create(
                            vertx, config(server, host, deadline).setTrustOptions(outbound.trust()));
                    return client.sendMail(mail)
                            .timeout(deadline.toMillis(), TimeUnit.MILLISECONDS)
                            .andThen(done -> client.close());
                })
                .<Void>mapEmpty()
                .recover(failure -> Future.failedFuture(explain(failure)));
    }

    /**
     * Encodes all but plain ASCII, and what a reader would take for an encoded word. The mail client would encode each half
     * of an emoji by itself, which gives two question marks.
     */
    private static String subject(String title) {
        if (title.matches("[ -~]*") && !title.contains("=?")) {
            return title;
        }
        CharBuffer rest = CharBuffer.wrap(title);
        CharsetEncoder encoder = UTF_8.newEncoder();
        StringJoiner words = new StringJoiner(" ");
        for (int i = 0; i < MOST_WORDS && rest.hasRemaining(); i++) {
            ByteBuffer word = ByteBuffer.allocate(BYTES_PER_WORD);
            encoder.encode(rest, word, true);
            words.add("=?UTF-8?B?" + Base64.getEncoder().encodeToString(Arrays.copyOf(word.array(), word.position()))
                    + "?=");
        }
        return words.toString();
    }

    /** The client checks the certificate's host name only if no algorithm for that is set here. */
    private static MailConfig config(ChannelTarget.Mail server, String host, Duration deadline) {
        MailConfig config = new MailConfig(host, server.port())
                .setSsl(server.security() == Security.TLS)
                .setStarttls(
                        server.security() == Security.STARTTLS ? StartTLSOptions.REQUIRED : StartTLSOptions.DISABLED)
                .setKeepAlive(false)
                // Otherwise the password is first offered as an OAuth token, which servers count as a failed login.
                .setAuthMethods("PLAIN LOGIN CRAM-MD5 NTLM")
                .setUserAgent("Carillon")
                .setConnectTimeout((int) deadline.toMillis())
                .setIdleTimeout((int) deadline.toSeconds() + 1);
        return server.username().isEmpty()
                ? config.setLogin(LoginOption.DISABLED)
                : config.setLogin(LoginOption.REQUIRED)
                        .setUsername(server.username())
                        .setPassword(server.password());
    }

    private static Throwable explain(Throwable failure) {
        if (failure instanceof SMTPException reply) {
            return new SendFailure(Phrase.verbatim(String.valueOf(reply.getMessage())), reply.isPermanent());
        }
        return failure instanceof TimeoutException ? new SendFailure(Phrase.of("alert.mailTimeout"), false) : failure;
    }
}

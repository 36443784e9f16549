package io.carillon.alert.channel;

import io.carillon.alert.channel.ChannelTarget.Mail.Security;
import io.carillon.platform.net.AddressGuard;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.ext.mail.LoginOption;
import io.vertx.ext.mail.MailClient;
import io.vertx.ext.mail.MailConfig;
import io.vertx.ext.mail.MailMessage;
import io.vertx.ext.mail.SMTPException;
import io.vertx.ext.mail.StartTLSOptions;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Sends plain-text mail, on a connection of its own each time. */
final class Mailer {
    private static final char ZERO_WIDTH_SPACE = 0x200B;

    private Mailer() {}

    static Future<Void> send(
            Vertx vertx, ChannelTarget.Mail server, List<String> to, AlertMessage message, Duration deadline) {
        if (to.isEmpty()) {
            throw new SendFailure("The channel has no addresses in its to field", true);
        }
        Letter letter = Letter.of(message, any -> true);
        MailMessage mail = new MailMessage()
                .setFrom(server.from())
                .setTo(to)
                // A reader would decode what looks like an encoded word.
                .setSubject(letter.title().replace("=?", "=" + ZERO_WIDTH_SPACE + "?"))
                .setText(letter.text())
                .addHeader("Auto-Submitted", "auto-generated");
        return vertx.executeBlocking(() -> permitted(server), false)
                .timeout(deadline.toMillis(), TimeUnit.MILLISECONDS)
                .compose(host -> {
                    MailClient client = MailClient.create(vertx, config(server, host, deadline));
                    return client.sendMail(mail)
                            .timeout(deadline.toMillis(), TimeUnit.MILLISECONDS)
                            .andThen(done -> client.close());
                })
                .<Void>mapEmpty()
                .recover(failure -> Future.failedFuture(explain(failure)));
    }

    /**
     * The host to connect to. Without TLS it is the very address that was checked. With TLS it must be the name, and no
     * mail goes to a peer without that name's certificate.
     */
    private static String permitted(ChannelTarget.Mail server) throws UnknownHostException {
        InetAddress[] addresses = InetAddress.getAllByName(server.host());
        for (InetAddress address : addresses) {
            String objection = AddressGuard.objection(address, List.of());
            if (objection != null) {
                throw new SendFailure(objection, true);
            }
        }
        return server.security() == Security.NONE ? addresses[0].getHostAddress() : server.host();
    }

    private static MailConfig config(ChannelTarget.Mail server, String host, Duration deadline) {
        MailConfig config = new MailConfig(host, server.port())
                .setSsl(server.security() == Security.TLS)
                .setStarttls(
                        server.security() == Security.STARTTLS ? StartTLSOptions.REQUIRED : StartTLSOptions.DISABLED)
                .setHostnameVerificationAlgorithm("HTTPS")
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
            return new SendFailure(String.valueOf(reply.getMessage()), reply.isPermanent());
        }
        return failure instanceof TimeoutException
                ? new SendFailure("The mail server did not answer in time; check that port and security match", false)
                : failure;
    }
}

package io.carillon.platform.net;

import io.carillon.input.Phrase;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.util.Objects;
import javax.net.ssl.SSLException;

/** A call that got no whole reply. Unless it is a {@link NotSent}, the peer may have acted on it. */
public class CallFailure extends RuntimeException {
    private final Phrase reason;

    CallFailure(Phrase reason) {
        super(null, null, false, false);
        this.reason = reason;
    }

    /** Why a call failed. Vert.x says of every TLS error only that the connection failed, so its cause is looked for. */
    public static Phrase explain(Throwable failure) {
        if (failure instanceof CallFailure known) {
            return known.reason;
        }
        Phrase reason = Phrase.verbatim(words(failure));
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertPathBuilderException) {
                return Phrase.of("net.untrusted");
            }
            if (cause instanceof CertificateExpiredException) {
                return Phrase.of("net.expired");
            }
            if (cause instanceof SSLException) {
                reason = Phrase.of("net.tls", words(cause));
            } else if (cause instanceof CertificateException) {
                reason = Phrase.of("net.certificate", words(cause));
            }
        }
        return reason;
    }

    @Override
    public String getMessage() {
        return reason.toString();
    }

    private static String words(Throwable failure) {
        // Netty would append all that the peer sent, in hexadecimal.
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString())
                .replaceFirst(": \\p{XDigit}{20,}$", "");
    }
}

package io.carillon.access.user;

import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.platform.auth.Secrets;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hashes and checks passwords on one thread of their own, so that logins can take at most one core from scheduling. */
public final class Passwords {
    private static final int MIN_LENGTH = 8;
    private static final int MAX_LENGTH = 1000;
    private static final int GENERATED_LENGTH = 24;

    public static final FieldType<String> GIVEN =
            FieldType.plain(Passwords::read, Map.of("type", "string", "format", "password"));
    public static final FieldType<String> CHOSEN = FieldType.plain(
            Passwords::readNew,
            Map.of("type", "string", "format", "password", "minLength", MIN_LENGTH, "maxLength", MAX_LENGTH));

    private final WorkerExecutor worker;

    public Passwords(Vertx vertx) {
        worker = vertx.createSharedWorkerExecutor("carillon-passwords", 1);
    }

    /** 96 random bits. */
    public static String generate() {
        return Secrets.newToken().substring(0, GENERATED_LENGTH);
    }

    /** A password as typed at a login. No refusal quotes it. */
    public static String read(Value value) {
        if (!(value.raw() instanceof String || value.raw() instanceof Untyped)) {
            throw value.invalid(value.isPresent() ? Phrase.of("access.expectedText") : Phrase.of("access.required"));
        }
        return value.text(MAX_LENGTH);
    }

    /** A password that is to be set. */
    public static String readNew(Value value) {
        String password = read(value);
        if (password.isBlank() || password.codePointCount(0, password.length()) < MIN_LENGTH) {
            throw value.invalid(Phrase.of("access.shortPassword", MIN_LENGTH));
        }
        return password;
    }

    public Future<String> hash(String password) {
        return worker.executeBlocking(() -> PasswordHash.of(password), false);
    }

    /** The hash to store for a password of which only the unsalted MD5 or SHA-256 is known, in hexadecimal. */
    public Future<String> wrap(String hexDigest) {
        return worker.executeBlocking(() -> PasswordHash.wrapping(hexDigest), false);
    }

    public Future<Boolean> matches(String password, @Nullable String stored) {
        return worker.executeBlocking(() -> PasswordHash.matches(password, stored), false);
    }

    /** A hash to replace an imported one, now that the password is known. */
    public Future<Optional<String>> upgrade(String password, @Nullable String stored) {
        return stored != null && PasswordHash.isImported(stored)
                ? hash(password).map(Optional::of)
                : Future.succeededFuture(Optional.empty());
    }
}

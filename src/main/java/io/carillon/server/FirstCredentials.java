package io.carillon.server;

import io.carillon.access.token.AdminToken;
import io.carillon.access.user.HostAccess;
import io.carillon.access.user.Passwords;
import io.carillon.input.Value;
import io.carillon.platform.auth.Secrets;
import io.carillon.platform.host.CannotStart;
import io.carillon.platform.host.PrivateFiles;
import io.carillon.server.config.ServerConfig;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The way into a new installation: the administrator's API token, and the user {@code admin}. Each is the configured
 * one, else the installation's, else a new one in a file that only its owner can read.
 */
record FirstCredentials(Vertx vertx, ServerConfig config, AdminToken token, HostAccess users) {
    private static final Logger LOG = LoggerFactory.getLogger(FirstCredentials.class);

    Future<?> settle() {
        return settleToken().compose(settled -> users.makeFirstAdministrator(this::firstPassword));
    }

    private Future<?> settleToken() {
        String configured = config.adminToken();
        return configured != null
                ? token.set(configured, true)
                : token.isSet().compose(set -> set ? Future.succeededFuture() : generateToken());
    }

    /** The file comes first, so that no crash leaves a token that nobody can read. */
    private Future<Void> generateToken() {
        Path file = config.dataDir().resolve("admin-token");
        return vertx.executeBlocking(() -> PrivateFiles.readOrCreate(file, Secrets::newToken))
                .compose(made -> {
                    if (made.isEmpty()) {
                        throw new CannotStart(file + " is empty; delete it to have a new token made");
                    }
                    return token.set(made, false).compose(stored -> token.identify(made));
                })
                .compose(holder -> {
                    if (holder.isPresent()) {
                        LOG.info("The administrator's API token is in {}", file);
                        return Future.succeededFuture();
                    }
                    LOG.info(
                            "Another node has just made the administrator's API token; it is in that node's data directory");
                    return vertx.fileSystem().delete(file.toString());
                });
    }

    private Future<String> firstPassword() {
        String configured = config.adminPassword();
        if (configured != null) {
            return Future.succeededFuture(Passwords.readNew(new Value("adminPassword", configured)));
        }
        Path file = config.dataDir().resolve("admin-password");
        return vertx.executeBlocking(() -> {
            String password = Passwords.generate();
            try {
                PrivateFiles.write(file, password + "\n");
            } catch (IOException e) {
                throw new CannotStart(
                        "CARILLON_ADMIN_PASSWORD is not set, and a new password cannot be written to " + file, e);
            }
            LOG.info("The password of the user {} is in {}", HostAccess.FIRST_USER, file);
            return password;
        });
    }
}

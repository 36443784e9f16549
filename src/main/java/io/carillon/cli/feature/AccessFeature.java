package io.carillon.cli.feature;

import io.carillon.access.Passwords;
import io.carillon.api.access.Credentials;
import io.carillon.api.access.SessionRoutes;
import io.carillon.api.access.Site;
import io.carillon.api.access.TokenRoutes;
import io.carillon.api.access.UserRoutes;
import io.carillon.cli.config.ServerConfig;
import io.carillon.cli.host.CannotStart;
import io.carillon.cli.host.PrivateFiles;
import io.carillon.input.Value;
import io.carillon.service.access.Access;
import io.carillon.service.access.HostAccess;
import io.vertx.core.Future;
import java.io.IOException;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Users, sessions and named API tokens, and at the first start the user {@code admin}. */
final class AccessFeature implements Feature {
    private static final Logger LOG = LoggerFactory.getLogger(AccessFeature.class);

    @Override
    public void install(Parts parts, Additions add) {
        Access access = parts.services().access();
        Credentials credentials = new Credentials(access.identities(), site(parts.config()));
        add.authenticator(credentials);
        add.routes(new SessionRoutes(access, credentials).endpoints());
        add.routes(new UserRoutes(parts.services(), access).endpoints());
        add.routes(new TokenRoutes(access.tokens(), credentials, parts.backend().clock()).endpoints());
        add.openApi("access");
        add.beforeStart(() -> new HostAccess(parts.backend().database(), access.passwords())
                .makeFirstAdministrator(() -> firstPassword(parts)));
    }

    static Site site(ServerConfig config) {
        return new Site(config.basePath(), config.publicUrl(), config.trustProxy());
    }

    private static Future<String> firstPassword(Parts parts) {
        String configured = parts.config().adminPassword();
        if (configured != null) {
            return Future.succeededFuture(Passwords.readNew(new Value("adminPassword", configured)));
        }
        Path file = parts.config().dataDir().resolve("admin-password");
        return parts.vertx().executeBlocking(() -> {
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

package io.carillon.cli.feature;

import io.carillon.access.AdminToken;
import io.carillon.access.Secrets;
import io.carillon.api.Authenticator;
import io.carillon.cli.host.CannotStart;
import io.carillon.cli.host.PrivateFiles;
import io.vertx.core.Future;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The administrator's API token: the configured one, else the installation's, else a new one in an owner-only file. */
final class AdminTokenFeature implements Feature {
    private static final Logger LOG = LoggerFactory.getLogger(AdminTokenFeature.class);

    @Override
    public void install(Parts parts, Additions add) {
        AdminToken token = new AdminToken(
                parts.vertx(), parts.backend().bus(), parts.backend().database());
        String configured = parts.config().adminToken();
        add.beforeStart(() -> configured != null
                ? token.set(configured, true)
                : token.isSet().compose(set -> set ? Future.succeededFuture() : generate(parts, token)));
        add.authenticator(Authenticator.bearer(token::identify));
    }

    /** The file comes first, so that no crash leaves a token that nobody can read. */
    private static Future<Void> generate(Parts parts, AdminToken token) {
        Path file = parts.config().dataDir().resolve("admin-token");
        return parts.vertx()
                .executeBlocking(() -> PrivateFiles.readOrCreate(file, Secrets::newToken))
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
                    return parts.vertx().fileSystem().delete(file.toString());
                });
    }
}

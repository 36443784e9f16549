package io.carillon.server.database;

import io.carillon.input.Value;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.vertx.core.Vertx;
import io.vertx.core.net.ClientSSLOptions;
import java.util.List;
import java.util.Properties;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.postgresql.ssl.WrappedFactory;

/**
 * Gives the JDBC driver the keys and trust that the Vert.x client uses, so that one URL and one set of PEM files serve
 * both. The driver makes it by name, and checks the host name itself under {@code verify-full}.
 */
public final class JdbcTlsSockets extends WrappedFactory {
    public JdbcTlsSockets(Properties connection) throws Exception {
        Vertx vertx = Vertx.vertx();
        try {
            factory = context(
                            vertx,
                            DatabaseTls.read(Value.of(connection), List.of()).sslOptions())
                    .getSocketFactory();
        } finally {
            vertx.close().await();
        }
    }

    private static SSLContext context(Vertx vertx, ClientSSLOptions options) throws Exception {
        KeyManager[] keys = options.getKeyCertOptions() == null
                ? new KeyManager[0]
                : options.getKeyCertOptions().getKeyManagerFactory(vertx).getKeyManagers();
        TrustManagerFactory trust = options.isTrustAll()
                ? InsecureTrustManagerFactory.INSTANCE
                : options.getTrustOptions().getTrustManagerFactory(vertx);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys, trust.getTrustManagers(), null);
        return context;
    }
}

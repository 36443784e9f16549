package io.carillon.platform.db;

import io.carillon.platform.net.CallFailure;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxException;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.pgclient.SslMode;

/** Connects to one server, and finds out the causes of failure that the client hides. */
public final class Login {
    private static final String NO_RULE_ADMITS = "28000";
    private static final String HANDSHAKE_FAILED = "SSL handshake failed";

    /** PostgreSQL's {@code SSLRequest}: its length, and its code. */
    private static final Buffer ASK_FOR_TLS = Buffer.buffer().appendInt(8).appendInt(80_877_103);

    private Login() {}

    public static Future<PgConnection> to(Vertx vertx, PgConnectOptions server) {
        return PgConnection.connect(vertx, server).recover(failure -> {
            if (HANDSHAKE_FAILED.equals(failure.getMessage())) {
                return shakeHands(vertx, server)
                        .transform(again -> Future.failedFuture(
                                again.succeeded()
                                        ? failure
                                        : VertxException.noStackTrace(CallFailure.explain(again.cause())
                                                .toString())));
            }
            return server.getSslMode() == SslMode.PREFER
                            && Database.sqlState(failure).equals(NO_RULE_ADMITS)
                    ? overTls(vertx, server, failure)
                    : Future.failedFuture(failure);
        });
    }

    /**
     * Under {@code sslmode=prefer} the client follows any failure with a try in plain text, and reports only that one. A
     * server that takes only TLS then seems to refuse the host, when it has refused the password.
     */
    private static Future<PgConnection> overTls(Vertx vertx, PgConnectOptions server, Throwable failure) {
        return PgConnection.connect(vertx, new PgConnectOptions(server).setSslMode(SslMode.REQUIRE))
                .recover(secured ->
                        Future.failedFuture(Database.sqlState(secured).isEmpty() ? failure : secured));
    }

    /** The client drops the reason why it refused a certificate, so the handshake is repeated without it. */
    private static Future<Void> shakeHands(Vertx vertx, PgConnectOptions server) {
        NetClient client = vertx.createNetClient();
        return client.connect(server.getPort(), server.getHost())
                .compose(socket -> Future.<Buffer>future(answer -> socket.handler(answer::tryComplete)
                                .closeHandler(closed -> answer.tryFail(HANDSHAKE_FAILED))
                                .write(ASK_FOR_TLS.copy())
                                .onFailure(answer::tryFail))
                        .compose(agreed -> socket.upgradeToSsl(server.getSslOptions())))
                .eventually(client::close);
    }
}

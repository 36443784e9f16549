package io.carillon.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FaultProxyTest {
    private final List<String> received = new CopyOnWriteArrayList<>();
    private ServerSocket echo;
    private FaultProxy proxy;

    @BeforeEach
    void start() throws IOException {
        echo = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        proxy = new FaultProxy(echo.getLocalPort(), 1);
        Threads.start(this::serve);
    }

    @AfterEach
    void stop() throws IOException {
        proxy.close();
        echo.close();
    }

    @Test
    void aSilencedConnectionStaysMuteWhileNewOnesWorkAgain() throws IOException {
        try (Socket socket = connect()) {
            assertThat(exchange(socket, "one")).isEqualTo("one");
            proxy.set(FaultProxy.Mode.SILENCE);
            proxy.set(FaultProxy.Mode.PASS);
            socket.setSoTimeout(200);

            assertThatThrownBy(() -> exchange(socket, "two")).isInstanceOf(SocketTimeoutException.class);
        }
        try (Socket socket = connect()) {
            assertThat(exchange(socket, "three")).isEqualTo("three");
        }
        assertThat(received).containsExactly("one", "three");
    }

    @Test
    void aPartitionClosesOpenConnections() throws IOException {
        try (Socket socket = connect()) {
            exchange(socket, "one");
            proxy.set(FaultProxy.Mode.PARTITION);

            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void aCommitGetsThroughBeforeItsReplyIsCut() throws IOException {
        proxy.set(FaultProxy.Mode.CUT_COMMITS);
        try (Socket socket = connect()) {
            for (int i = 0; i < 50; i++) {
                assertThat(exchange(socket, "SELECT 1")).isEqualTo("SELECT 1");
            }
            int confirmed = 0;
            while (confirmed < 200 && !exchange(socket, FaultProxy.COMMITTED).isEmpty()) {
                confirmed++;
            }

            assertThat(Collections.frequency(received, FaultProxy.COMMITTED)).isEqualTo(confirmed + 1);
            assertThat(proxy.takeSpoiled()).isEqualTo(1);
        }
    }

    private Socket connect() throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), proxy.port());
        socket.setSoTimeout(60_000);
        return socket;
    }

    private static String exchange(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
        return new String(socket.getInputStream().readNBytes(text.length()), ISO_8859_1);
    }

    private void serve() {
        try {
            while (true) {
                Socket socket = echo.accept();
                Threads.start(() -> echo(socket));
            }
        } catch (IOException closed) {
            received.clear();
        }
    }

    private void echo(Socket socket) {
        byte[] bytes = new byte[100];
        try (socket) {
            InputStream in = socket.getInputStream();
            for (int length = in.read(bytes); length >= 0; length = in.read(bytes)) {
                received.add(new String(bytes, 0, length, ISO_8859_1));
                socket.getOutputStream().write(bytes, 0, length);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

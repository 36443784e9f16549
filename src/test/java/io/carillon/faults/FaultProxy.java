package io.carillon.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.carillon.testing.FreePort;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.IOUtils;

/** A TCP proxy from one loopback port to another, which misbehaves on request. */
final class FaultProxy implements AutoCloseable {
    enum Mode {
        PASS,
        /** Holds everything, both ways, until the mode changes. */
        PAUSE,
        /** Resets every connection. */
        PARTITION,
        /** Passes nothing, not even a close. A connection that it has touched stays dead. */
        SILENCE,
        /** Passes requests, and holds each reply for a random time up to {@link #LONGEST_DELAY_MS}. */
        DELAY_REPLIES,
        /** Passes requests; a connection that carries a reply is then reset, or goes mute. */
        DROP_REPLIES,
        /** Resets one in {@link #COMMITS_PER_CUT} of the connections on which PostgreSQL confirms a commit. */
        CUT_COMMITS
    }

    static final int LONGEST_DELAY_MS = 6000;
    private static final int COMMITS_PER_CUT = 8;

    /** PostgreSQL's CommandComplete message: its type, its length and the command's tag. */
    static final String COMMITTED = "C\0\0\0\013COMMIT\0";

    private final ServerSocket server;
    private final Random random;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final AtomicInteger spoiled = new AtomicInteger();
    private volatile Mode mode = Mode.PASS;
    private volatile int targetPort;
    private volatile int delayMs;

    FaultProxy(int targetPort, long seed) {
        this.targetPort = targetPort;
        random = new Random(seed);
        try {
            server = new ServerSocket(FreePort.find(), 200, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Threads.start(this::accept);
    }

    int port() {
        return server.getLocalPort();
    }

    void set(Mode next) {
        mode = next;
        links.forEach(Link::obey);
    }

    /** For new connections only. */
    void retarget(int port) {
        targetPort = port;
    }

    void delayEachWay(int millis) {
        delayMs = millis;
    }

    /** How many replies it has delayed, dropped or cut since the last call. */
    int takeSpoiled() {
        return spoiled.getAndSet(0);
    }

    @Override
    public void close() throws IOException {
        server.close();
        links.forEach(Link::cut);
    }

    private void accept() {
        try {
            while (true) {
                Link link = new Link(server.accept());
                links.add(link);
                link.obey();
                Threads.start(link::open);
            }
        } catch (IOException closed) {
            links.forEach(Link::cut);
        }
    }

    private final class Link {
        private final Socket client;
        private final Socket target = new Socket();
        private volatile boolean dead;
        private boolean mute;

        Link(Socket client) {
            this.client = client;
        }

        void obey() {
            dead |= mode == Mode.SILENCE;
            if (mode == Mode.PARTITION) {
                cut();
            }
        }

        void open() {
            try {
                if (!dead) {
                    target.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), targetPort));
                    target.setTcpNoDelay(true);
                    client.setTcpNoDelay(true);
                    Threads.start(() -> pump(target, client));
                }
                pump(client, target);
            } catch (IOException refused) {
                cut();
            }
        }

        void cut() {
            links.remove(this);
            IOUtils.closeQuietly(client, target);
        }

        private void pump(Socket from, Socket to) {
            byte[] bytes = new byte[1 << 16];
            try {
                InputStream in = from.getInputStream();
                for (int length = in.read(bytes); length >= 0; length = in.read(bytes)) {
                    TrueClock.sleep(delayMs);
                    while (mode == Mode.PAUSE) {
                        TrueClock.sleep(5);
                    }
                    if ((from == client || passesReply(bytes, length)) && !dead) {
                        to.getOutputStream().write(bytes, 0, length);
                    }
                }
                ended(from);
            } catch (IOException reset) {
                ended(from);
            }
        }

        private void ended(Socket side) {
            if (dead) {
                IOUtils.closeQuietly(side);
            } else {
                cut();
            }
        }

        private boolean passesReply(byte[] bytes, int length) {
            Mode now = mode;
            if (now == Mode.DELAY_REPLIES) {
                spoiled.incrementAndGet();
                TrueClock.sleep(random.nextInt(LONGEST_DELAY_MS));
            } else if (now == Mode.DROP_REPLIES && !mute) {
                spoil(random.nextBoolean());
            } else if (now == Mode.CUT_COMMITS
                    && new String(bytes, 0, length, ISO_8859_1).contains(COMMITTED)
                    && random.nextInt(COMMITS_PER_CUT) == 0) {
                spoil(true);
            }
            return !mute;
        }

        private void spoil(boolean reset) {
            spoiled.incrementAndGet();
            mute = true;
            if (reset) {
                cut();
            }
        }
    }
}

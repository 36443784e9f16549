package io.carillon.executor.impl;

import io.carillon.executor.impl.report.HighestIdFile;
import io.carillon.executor.impl.report.SpoolFolder;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What must be settled before an executor can start: its folders and its addresses. Finding them blocks. */
public record ExecutorLocation(SpoolFolder spool, HighestIdFile highestId, String advertisedHost, String listenHost) {
    private static final Logger LOG = LoggerFactory.getLogger(ExecutorLocation.class);
    private static final int ANY_PORT = 9;

    public static ExecutorLocation prepare(Settings settings) {
        requireReadable("tlsCert", settings.tlsCert);
        requireReadable("tlsKey", settings.tlsKey);
        requireReadable("tlsCa", settings.tlsCa);
        String advertised = advertisedHost(settings);
        String key = "dataDir";
        try {
            createPrivate(settings.home);
            key = settings.logPath.startsWith(settings.home) ? key : "logPath";
            createPrivate(settings.logPath);
            key = "dataDir";
            SpoolFolder spool = SpoolFolder.claim(settings.home.resolve("spool"));
            return new ExecutorLocation(
                    spool,
                    new HighestIdFile(spool.path()),
                    advertised,
                    Objects.requireNonNullElse(settings.host, advertised));
        } catch (IOException e) {
            throw new InvalidInput(key, Phrase.of("executor.cannotWrite", e));
        }
    }

    /** Logs and results hold business data. */
    private static void createPrivate(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
            if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
        }
    }

    private static void requireReadable(String key, @Nullable String file) {
        if (file != null && !Files.isReadable(Path.of(file))) {
            throw new InvalidInput(key, Phrase.of("executor.cannotRead", file));
        }
    }

    private static String advertisedHost(Settings settings) {
        if (settings.address != null) {
            return URI.create(settings.address).getHost().replaceAll("[\\[\\]]", "");
        }
        if (settings.ip != null) {
            return settings.ip;
        }
        if (settings.host != null && !settings.host.matches("[0.:]+")) {
            return settings.host;
        }
        return settings.schedulers.isEmpty()
                ? "127.0.0.1"
                : localAddress(settings.schedulers).getHostAddress().replaceFirst("%.*", "");
    }

    /** A node on this machine is reached by loopback, which the other nodes could not call, so it counts last. */
    private static InetAddress localAddress(List<String> schedulers) {
        return schedulers.stream()
                .flatMap(url -> routeTo(URI.create(url).getHost()).stream())
                .min(Comparator.comparing(InetAddress::isLoopbackAddress))
                .orElseGet(ExecutorLocation::ownAddress);
    }

    /** Connecting a datagram socket picks the route, and sends nothing. */
    private static Optional<InetAddress> routeTo(String host) {
        try (DatagramSocket socket = new DatagramSocket()) {
            socket.connect(new InetSocketAddress(InetAddress.getByName(host), ANY_PORT));
            return Optional.of(socket.getLocalAddress()).filter(address -> !address.isAnyLocalAddress());
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("Cannot find the route to the scheduler at {}: {}", host, e.toString());
            return Optional.empty();
        }
    }

    /** In a container the scheduler's name may not resolve until it is up, which is no reason to stop the host. */
    private static InetAddress ownAddress() {
        try {
            return InetAddress.getLocalHost();
        } catch (UnknownHostException e) {
            throw new InvalidInput("ip", Phrase.of("executor.ipRequired"));
        }
    }
}

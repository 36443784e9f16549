package io.carillon.engine.stock;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A node's process, as others may come to look for it.
 *
 * @param pidSpace equal for two processes only if each can see whether the other exists; null where that is unknown
 */
record NodeProcess(
        String nodeId, String url, String machine, @Nullable String pidSpace, long pid) {
    /** The host of a node that listens on all of its addresses. */
    static final String ANY_ADDRESS = "0.0.0.0";

    /** Blocks. The URL keeps {@link #ANY_ADDRESS} if the machine's name gives no better one. */
    static NodeProcess current(String nodeId, String listenUrl) {
        String url = listenUrl.replace("//[::]:", "//" + ANY_ADDRESS + ":");
        String machine = nodeId;
        try {
            InetAddress local = InetAddress.getLocalHost();
            machine = local.getHostName();
            url = local.isLoopbackAddress()
                    ? url
                    : url.replace("//" + ANY_ADDRESS, "//" + NetUtil.toAddressString(local));
        } catch (UnknownHostException e) {
            LoggerFactory.getLogger(NodeProcess.class).debug("This machine has no name", e);
        }
        return new NodeProcess(
                nodeId, url, machine, pidSpace(machine), ProcessHandle.current().pid());
    }

    /** Whether this process can see that the other no longer exists. An id that is in use again shows nothing. */
    boolean seesGone(NodeProcess other) {
        return pidSpace != null
                && pidSpace.equals(other.pidSpace)
                && ProcessHandle.of(other.pid).isEmpty();
    }

    /** Whether this process listens where the other did, which it could not while the other still did. */
    boolean succeeds(NodeProcess other) {
        return url.equals(other.url) && machine.equals(other.machine);
    }

    /** One boot of one machine, one container, and one user, since Linux can hide the processes of others. */
    private static @Nullable String pidSpace(String machine) {
        try {
            return String.join(
                    " ",
                    machine,
                    Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip(),
                    Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString(),
                    Files.getOwner(Path.of("/proc/self/status")).getName());
        } catch (IOException | UnsupportedOperationException notLinux) {
            return null;
        }
    }
}

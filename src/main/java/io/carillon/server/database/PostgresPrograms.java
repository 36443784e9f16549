package io.carillon.server.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.platform.host.CannotStart;
import io.zonky.test.db.postgres.embedded.DefaultPostgresBinaryResolver;
import io.zonky.test.db.postgres.util.LinuxUtils;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.SystemUtils;

/**
 * The PostgreSQL programs that the jar carries, unpacked under a private directory. The library's own launcher is not
 * used: it starts the server in the JVM's process group, where Ctrl-C would stop it before the node has drained.
 */
final class PostgresPrograms {
    static final String MAJOR = "17";

    private final Path directory;

    private PostgresPrograms(Path directory) {
        this.directory = directory;
    }

    static PostgresPrograms unpackUnder(Path home) throws IOException {
        Path directory = home.resolve("programs-" + archiveChecksum());
        if (!Files.isDirectory(directory)) {
            Path draft = home.resolve("programs-draft");
            FileUtils.deleteDirectory(draft.toFile());
            unpack(draft);
            Files.move(draft, directory, StandardCopyOption.ATOMIC_MOVE);
        }
        return new PostgresPrograms(directory);
    }

    /** Removes what other builds of Carillon unpacked. None of it may be running. */
    void deleteOtherVersions() throws IOException {
        try (DirectoryStream<Path> versions = Files.newDirectoryStream(directory.resolve(".."), "programs-*")) {
            for (Path version : versions) {
                if (!Files.isSameFile(version, directory)) {
                    FileUtils.deleteDirectory(version.toFile());
                }
            }
        }
    }

    /** Runs a program to its end, and throws what it printed if it fails. */
    void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(withoutRoot());
        command.add(directory.resolve("bin").resolve(program).toString());
        command.addAll(List.of(arguments));
        // A file, because on Windows the server inherits a pipe and holds it open.
        Path output = directory.resolveSibling(program + ".log");
        var builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("(PG|CARILLON_|LC_|LANG).*"));
        if (builder.start().onExit().join().exitValue() != 0) {
            throw new IOException(new String(Files.readAllBytes(output), UTF_8));
        }
    }

    /** PostgreSQL refuses to run as root. In a user namespace of its own it is nobody, yet owns root's files. */
    private static List<String> withoutRoot() {
        if (!"root".equals(System.getProperty("user.name"))) {
            return List.of();
        }
        if (!LinuxUtils.isUnshareAvailable()) {
            throw new CannotStart("the embedded database cannot run as root here, because `unshare -U` is not allowed;"
                    + " run Carillon as another user, or give --database");
        }
        return List.of("unshare", "-U");
    }

    private static void unpack(Path target) throws IOException {
        try (var tar = new TarArchiveInputStream(new XZCompressorInputStream(new BufferedInputStream(archive())))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path path = entry.resolveIn(target);
                FileUtils.createParentDirectories(path.toFile());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(path, Path.of(entry.getLinkName()));
                } else if (entry.isFile()) {
                    Files.copy(tar, path);
                    path.toFile().setExecutable(true);
                }
            }
        }
    }

    private static String archiveChecksum() throws IOException {
        try (var archive = new CheckedInputStream(archive(), new CRC32())) {
            archive.transferTo(OutputStream.nullOutputStream());
            return Long.toHexString(archive.getChecksum().getValue());
        }
    }

    private static InputStream archive() throws IOException {
        String system = SystemUtils.IS_OS_WINDOWS ? "Windows" : SystemUtils.IS_OS_MAC ? "Darwin" : "Linux";
        try {
            return DefaultPostgresBinaryResolver.INSTANCE.getPgBinary(system, SystemUtils.OS_ARCH);
        } catch (IllegalStateException e) {
            throw new CannotStart("this jar has no embedded database for " + system + " on " + SystemUtils.OS_ARCH
                    + "; build it on this platform, or give --database");
        }
    }
}

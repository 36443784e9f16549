package io.carillon.platform.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.function.Supplier;

/** Files and directories that only their owner can read, from the moment they exist. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Makes the directory and its parents. One that exists keeps the permissions that its owner gave it. */
    public static Path directory(Path directory) throws IOException {
        return Files.isDirectory(directory)
                ? directory
                : Files.createDirectories(directory, permissions(directory, "rwx------"));
    }

    /** Replaces the file in one step, so that a crash leaves the old text or the new. */
    public static void write(Path file, String text) throws IOException {
        Path parent = directory(Objects.requireNonNull(file.toAbsolutePath().getParent()));
        Path draft = Files.createTempFile(parent, ".draft", "", permissions(file, "rw-------"));
        Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** The one line that the file holds, made and stored on the first call. */
    public static String readOrCreate(Path file, Supplier<String> secret) throws IOException {
        if (!Files.exists(file)) {
            write(file, secret.get() + "\n");
        }
        return Files.readString(file).strip();
    }

    private static FileAttribute<?>[] permissions(Path path, String permissions) {
        // On Windows a new file takes the access list of its directory.
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }
}

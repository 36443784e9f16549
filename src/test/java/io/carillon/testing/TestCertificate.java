package io.carillon.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;

/** A self-signed certificate for 127.0.0.1 and its key, as PEM files. */
public record TestCertificate(Path cert, Path key) {
    private static final String STORE_PASSWORD = "throwaway";

    public static TestCertificate create(Path directory, String commonName)
            throws IOException, GeneralSecurityException {
        Path store = directory.resolve(commonName + ".p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "RSA",
                        "-alias",
                        "test",
                        "-dname",
                        "CN=" + commonName,
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        STORE_PASSWORD)
                .start()
                .onExit()
                .join();
        KeyStore keys = KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray());
        byte[] key = keys.getKey("test", STORE_PASSWORD.toCharArray()).getEncoded();
        return new TestCertificate(
                pem(
                        directory.resolve(commonName + ".crt"),
                        "CERTIFICATE",
                        keys.getCertificate("test").getEncoded()),
                pem(directory.resolve(commonName + ".key"), "PRIVATE KEY", key));
    }

    private static Path pem(Path file, String label, byte[] content) throws IOException {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        Files.writeString(file, "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    }
}

package io.carillon.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.net.PemKeyCertOptions;
import java.nio.file.Files;
import java.nio.file.Path;

/** A certificate for one host name, made by OpenSSL. */
public record HostCertificate(Path pem, Path key) {
    /** Signed by itself, so its file also serves as the authority to trust. */
    public static HostCertificate make(Path folder, String host) throws Exception {
        Path home = Files.createTempDirectory(folder, host);
        openssl(
                home,
                "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=%1$s -addext subjectAltName=DNS:%1$s"
                        .formatted(host));
        return new HostCertificate(home.resolve("cert.pem"), home.resolve("key.pem"));
    }

    /** One that this certificate has signed, and that ran out in 2020. */
    public HostCertificate issueExpired() throws Exception {
        openssl(pem.getParent(), "req -new -newkey rsa:2048 -nodes -keyout old-key.pem -out old.csr -subj /CN=old");
        Files.writeString(pem.resolveSibling("index"), "");
        Files.writeString(
                pem.resolveSibling("ca.cnf"),
                "[ca]\ndefault_ca=it\n[it]\ndatabase=index\nserial=serial\npolicy=any\n[any]\nCN=supplied\n");
        openssl(
                pem.getParent(),
                "ca -batch -config ca.cnf -cert cert.pem -keyfile key.pem -rand_serial -md sha256 -notext -outdir ."
                        + " -in old.csr -out old.pem -startdate 200101000000Z -enddate 200102000000Z");
        return new HostCertificate(pem.resolveSibling("old.pem"), pem.resolveSibling("old-key.pem"));
    }

    public PemKeyCertOptions keys() {
        return new PemKeyCertOptions().setCertPath(pem.toString()).setKeyPath(key.toString());
    }

    private static void openssl(Path folder, String arguments) throws Exception {
        Process openssl = new ProcessBuilder(("openssl " + arguments).split(" ", -1))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(openssl.getInputStream().readAllBytes(), UTF_8);
        assertThat(openssl.waitFor()).as(output).isZero();
    }
}

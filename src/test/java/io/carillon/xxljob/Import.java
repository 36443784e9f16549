package io.carillon.xxljob;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.CarillonProcess;
import io.carillon.testing.TestDatabase;

/** Runs {@code carillon import xxl-job}. */
final class Import {
    static final String TOKEN = "the-old-admins-token";

    private Import() {}

    static CarillonProcess.Launch command(OldInstallation from, String... more) {
        return CarillonProcess.command("import", "xxl-job", "--from", from.url(), "--zone", "Asia/Shanghai")
                .args(more)
                .jvm("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                .env("XXL_JOB_ACCESS_TOKEN", TOKEN);
    }

    /** Gives what it printed. */
    static String succeeds(OldInstallation from, TestDatabase into, String... more) {
        return run(command(from, more).args("--database", into.url()), 0);
    }

    static String run(CarillonProcess.Launch launch, int exitCode) {
        try (CarillonProcess process = launch.start()) {
            assertThat(process.awaitExit()).as(process.output()).isEqualTo(exitCode);
            return process.output();
        }
    }
}

package io.carillon;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.CarillonProcess;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
        named = "carillon.library.jar",
        matches = ".+",
        disabledReason = "needs the jars: run mvn verify")
class PackagingIT {
    @Test
    void theLibraryHoldsNothingThatWouldReconfigureItsHost() throws IOException {
        assertThat(files("carillon.library.jar"))
                .contains("io/carillon/input/Value.class")
                .allMatch(name -> name.matches(
                        "io/carillon/(phrases/)?(input|protocol|executor|client).*|META-INF/(MANIFEST.MF|maven/.*)"));
    }

    @Test
    void theFatJarHoldsNoTestPeerAndNoSignature() throws IOException {
        assertThat(files("carillon.jar"))
                .contains("conf/defaults.json", "io/carillon/input/Value.class")
                .noneMatch(
                        name -> name.matches(
                                "(com/xxl|org/springframework|io/carillon/spring|org/quartz|org/junit)/.*|META-INF/[^/]*\\.SF|.*module-info.class"));
    }

    @Test
    void theStandaloneJarCanClashWithNoOtherLibrary() throws IOException {
        assertThat(files("carillon.standalone.jar"))
                .contains("io/carillon/shaded/vertx/core/Vertx.class")
                .allMatch(
                        name -> name.matches(
                                "io/carillon/.*|META-INF/(MANIFEST.MF|carillon-vertx/.*|services/io.carillon.*|[\\w-]*(LICENSE|NOTICE).*|licenses?/.*)"));
    }

    @Test
    void theFatJarKnowsItsVersion() {
        try (CarillonProcess version = CarillonProcess.command("--version").start()) {
            assertThat(version.awaitExit()).isZero();
            assertThat(version.output()).matches("Carillon \\d+\\.\\d+\\.\\d+\\S*\\R");
        }
    }

    private static List<String> files(String property) throws IOException {
        try (var jar = new JarFile(System.getProperty(property))) {
            return jar.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(JarEntry::getName)
                    .toList();
        }
    }
}

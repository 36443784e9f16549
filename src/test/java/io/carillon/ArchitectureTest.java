package io.carillon;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.carillon.input.Value;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .importUrl(Value.class.getProtectionDomain().getCodeSource().getLocation());

    private static final String STORED = "input protocol schedule model bus store";
    private static final String CAPABILITIES = STORED + " net engine flow alert access";

    /** Adapters see the values that use cases take and give, but neither the store nor the engine. */
    private static final String ADAPTED = "input protocol schedule model bus net flow alert access service";

    /** Each package, and all those that it may use. */
    private static final String[][] LAYERS = {
        {"input", ""},
        {"protocol", "input"},
        {"executor", "input protocol"},
        {"schedule", "input"},
        {"model", "input protocol schedule"},
        {"net", "input protocol schedule model"},
        {"bus", "input protocol schedule model"},
        {"store", "input protocol schedule model bus"},
        {"engine", STORED + " net"},
        {"flow", STORED},
        {"alert", STORED + " net"},
        {"access", STORED},
        {"service", CAPABILITIES},
        {"api", ADAPTED},
        {"xxljob", ADAPTED + " api"},
        {"cli", CAPABILITIES + " service api xxljob executor"},
    };

    @ParameterizedTest(name = "{0}")
    @FieldSource("LAYERS")
    void dependenciesPointOneWay(String layer, String mayUse) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(layer))
                .should()
                .dependOnClassesThat(
                        resideInAPackage("io.carillon..").and(not(resideInAnyPackage(packages(layer + " " + mayUse)))))
                .allowEmptyShould(true)
                .check(SOURCE);
    }

    @Test
    void everyClassIsInALayer() {
        String[] layers = Stream.of(LAYERS)
                .flatMap(layer -> Stream.of(packages(layer[0])))
                .toArray(String[]::new);
        classes().should().resideInAnyPackage(layers).check(SOURCE);
    }

    @Test
    void theLibraryUsesNoOptionalDependency() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("input protocol executor"))
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages(
                        "java..",
                        "javax..",
                        "io.carillon..",
                        "io.vertx.core..",
                        "io.vertx.ext.web..",
                        "io.vertx.ext.auth..",
                        "io.netty..",
                        "com.fasterxml.jackson.core..",
                        "org.slf4j..",
                        "org.jspecify..")
                .check(SOURCE);
    }

    @Test
    void schedulesAndTheModelDoNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("schedule model"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.vertx.sqlclient..",
                        "io.vertx.pgclient..",
                        "io.vertx.core.eventbus..",
                        "io.vertx.core.http..",
                        "io.vertx.ext..")
                .check(SOURCE);
    }

    @Test
    void onlyMigrationsUseJdbc() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.carillon.cli.database")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "javax.sql..", "org.postgresql..", "org.flywaydb..")
                .check(SOURCE);
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        assertThat(SOURCE.stream().map(JavaClass::getPackage).distinct())
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class), "has a @NullMarked package-info.java");
    }

    private static String[] packages(String layers) {
        return Arrays.stream(layers.split(" "))
                .map(layer -> "io.carillon." + layer + "..")
                .toArray(String[]::new);
    }
}

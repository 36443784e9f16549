package io.carillon;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.carillon.input.Value;
import io.carillon.platform.db.Tx;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class ArchitectureTest {
    static final JavaClasses SOURCE = new ClassFileImporter()
            .importUrl(Value.class.getProtectionDomain().getCodeSource().getLocation());

    private static final String BASE = "input protocol schedule platform";
    private static final String CORE = BASE + " core";
    private static final String JOBS = CORE + " group run job";
    private static final String FEATURES = JOBS
            + " cluster calendar resource flow alert access jobfile task metrics tracing encryption console xxljob";

    /** Each package, and all those that it may use. No feature sees the engine, and the engine sees no feature. */
    private static final String[][] LAYERS = {
        {"input", ""},
        {"protocol", "input"},
        {"executor", "input protocol"},
        {"client", "input"},
        {"schedule", "input"},
        {"spring", "input executor client"},
        {"platform", "input protocol"},
        {"core", BASE},
        {"engine", CORE},
        {"group", CORE},
        {"run", CORE},
        {"job", CORE + " run"},
        {"cluster", JOBS},
        {"calendar", CORE},
        {"resource", CORE},
        {"flow", JOBS + " calendar"},
        {"alert", JOBS + " flow"},
        {"access", CORE},
        {"jobfile", JOBS + " calendar resource flow"},
        {"task", CORE},
        {"metrics", CORE},
        {"tracing", CORE + " flow"},
        {"encryption", BASE},
        {"console", BASE},
        {"xxljob", JOBS + " access"},
        {"server", FEATURES + " engine"},
        {"cli", FEATURES + " client server executor"},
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
                .resideInAnyPackage(packages("input protocol client executor"))
                .and()
                .resideOutsideOfPackage("io.carillon.executor.logback")
                .and()
                .haveNameNotMatching(".*(HandlerTrace|CurrentTrace)\\$Api")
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
    void schedulesDoNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("schedule"))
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
    void nothingUsesVertxInternals() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.vertx..impl..", "io.vertx..internal..")
                .check(SOURCE);
    }

    /** The starter's classes are not relocated, and run beside the library's private copy of Vert.x. */
    @Test
    void theStarterUsesNoVertx() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("spring"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.vertx..", "io.netty..")
                .check(SOURCE);
    }

    @Test
    void onlyMigrationsUseJdbc() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.carillon.server.database")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "javax.sql..", "org.postgresql..", "org.flywaydb..")
                .check(SOURCE);
    }

    @Test
    void sqlStandsOnlyInStoreClasses() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("platform.db server.database xxljob.source"))
                .and()
                .haveNameNotMatching(".*(Store|JobWriter|JobRows|TextBudget)(\\$.*)?")
                .should()
                .callMethodWhere(
                        target(owner(type(Tx.class))).and(target(nameMatching("sql|execute|list|first|command"))))
                .check(SOURCE);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(SOURCE.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
                .filteredOn(name -> !name.equals("package-info"))
                .doesNotHaveDuplicates();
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

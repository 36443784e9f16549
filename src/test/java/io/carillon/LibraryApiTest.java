package io.carillon;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import io.carillon.executor.AsyncHandler;
import io.carillon.executor.ExecutorVerticle;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the public signatures of the library's packages show. */
class LibraryApiTest {
    private static final List<Class<?>> API = ArchitectureTest.SOURCE.stream()
            .filter(type -> type.getPackageName().matches("io\\.carillon\\.(executor(\\.logback)?|client|spring)"))
            .<Class<?>>map(JavaClass::reflect)
            .filter(type -> Modifier.isPublic(type.getModifiers()))
            .toList();

    @Test
    void noSignatureShowsAnInternalType() {
        Set<String> own = API.stream().map(Class::getName).collect(Collectors.toSet());
        assertThat(API.stream()
                        .flatMap(LibraryApiTest::signatures)
                        .flatMap(text -> Pattern.compile("io\\.carillon(\\.[a-z]+)+\\.[A-Z][\\w$]*")
                                .matcher(text)
                                .results())
                        .map(MatchResult::group))
                .isNotEmpty()
                .allMatch(own::contains);
    }

    /** In carillon-standalone these would name its private copy, so each has a twin in the JDK's types. */
    @Test
    void onlyTheVertxFormsShowVertx() {
        assertThat(API.stream()
                        .filter(type -> type != ExecutorVerticle.class && type != AsyncHandler.class)
                        .flatMap(LibraryApiTest::signatures)
                        .filter(text -> text.matches(".*(io.vertx|io.netty|jackson).*")))
                .hasSize(2)
                .allMatch(text -> text.contains("ExecutorOptions(io.vertx.core.json.JsonObject)")
                        || text.contains("TestRun.call("));
    }

    private static Stream<String> signatures(Class<?> type) {
        return Stream.of(
                        Stream.of(type.getConstructors()).map(Executable::toGenericString),
                        Stream.of(type.getMethods()).map(Executable::toGenericString),
                        Stream.of(type.getFields()).map(Field::toGenericString),
                        Stream.of(type.getGenericInterfaces()).map(Type::getTypeName),
                        Stream.ofNullable(type.getGenericSuperclass()).map(Type::getTypeName))
                .flatMap(texts -> texts);
    }
}

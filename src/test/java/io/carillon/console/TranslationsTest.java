package io.carillon.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TranslationsTest {
    private static final Path CONSOLE = Path.of("src/main/resources/console");
    private static final String TEXT = "\"([^\"\\n]+)\"";

    private static String code;
    private static Map<String, String> chinese;

    @BeforeAll
    static void read() throws IOException {
        code = scriptsIn(CONSOLE);
        chinese = find(TEXT + ":\\s+" + TEXT, scriptsIn(CONSOLE.resolve("locale/zh-CN")))
                .collect(Collectors.toMap(entry -> entry.group(1), entry -> entry.group(2), (first, second) -> {
                    assertThat(second)
                            .as("two meanings of one text are told apart after a |")
                            .isEqualTo(first);
                    return first;
                }));
    }

    @Test
    void everyTextHasItsChineseAndNoChineseIsLeftOver() {
        Set<String> used =
                find("\\bt\\(\\s*" + TEXT, code).map(call -> call.group(1)).collect(Collectors.toSet());
        assertThat(used).hasSizeGreaterThan(400).containsExactlyInAnyOrderElementsOf(chinese.keySet());
    }

    @Test
    void onlyLiteralsAreTranslated() {
        assertThat(find("(?<!function )\\bt\\(\\s*+[^\"].*", code).map(MatchResult::group))
                .isEmpty();
    }

    @Test
    void translationsKeepTheirPlaceholders() {
        assertThat(chinese)
                .allSatisfy((english, translated) ->
                        assertThat(placeholders(translated)).as(english).isEqualTo(placeholders(english)));
    }

    private static List<String> placeholders(String text) {
        return find("\\{\\w+}", text).map(MatchResult::group).sorted().toList();
    }

    private static Stream<MatchResult> find(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results();
    }

    private static String scriptsIn(Path folder) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".js")).toList()) {
                all.append(Files.readString(file));
            }
        }
        return all.toString();
    }
}

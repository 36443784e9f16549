package io.carillon.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.Json;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PhraseTest {
    private static final Path WORDINGS = Path.of("src/main/resources/io/carillon/phrases");
    private static final Pattern CALL = Pattern.compile("Phrase\\.of\\(\\s*\"([^\"]+)\"");
    private static final Pattern TOKEN = Pattern.compile("\"(?:\\\\.|[^\"\\\\])*\"|'.'|<[\\w, ?]+>|[(),]");

    @Test
    void argumentsStayText() {
        Phrase phrase = Phrase.of("input.expected", Phrase.either(List.of("a", "{1}", "$0\\")), 1_000_000);
        assertThat(phrase).hasToString("expected a, {1} or $0\\; got 1000000");
        assertThat(phrase.in(Locale.SIMPLIFIED_CHINESE)).isEqualTo("应为a、{1}或$0\\；实际为 1000000");
        assertThat(phrase.in(Locale.FRENCH)).isEqualTo(phrase.toString());
    }

    @Test
    void aStoredPhraseReadsBack() {
        Phrase phrase = Phrase.of("input.notFound", Phrase.verbatim("job 12"));
        assertThat(Phrase.read(Value.of(Json.decodeValue(Json.encode(phrase.stored()), Map.class))))
                .isEqualTo(phrase);
    }

    @Test
    void anUnknownCodeShowsItsArguments() {
        assertThat(Phrase.of("input.fromTheFuture", 7)).hasToString("input.fromTheFuture [7]");
    }

    @Test
    void everyCodeIsWordedInBothLanguagesWithTheSameArguments() throws IOException {
        Map<String, String> english = wordings(false);
        Map<String, String> chinese = wordings(true);
        assertThat(new TreeSet<>(chinese.keySet())).as("Chinese").hasSameElementsAs(english.keySet());
        english.forEach((code, wording) ->
                assertThat(places(chinese.get(code))).as(code).isEqualTo(places(wording)));
    }

    @Test
    void everyUseOfACodeGivesItsArguments() throws IOException {
        Map<String, String> english = wordings(false);
        String source = source();
        CALL.matcher(source).results().forEach(call -> {
            assertThat(english.keySet().contains(call.group(1)))
                    .as("%s is worded", call.group(1))
                    .isTrue();
            assertThat(argumentsAfter(source, call.end()))
                    .as(call.group(1))
                    .isEqualTo(places(english.get(call.group(1))).size());
        });
    }

    @Test
    void everyWordingIsUsed() throws IOException {
        String source = source();
        assertThat(wordings(false).keySet().stream().filter(code -> !source.contains('"' + code + '"')))
                .isEmpty();
    }

    private static int argumentsAfter(String source, int from) {
        int depth = 0;
        int commas = 0;
        for (var tokens = TOKEN.matcher(source).region(from, source.length()); depth >= 0 && tokens.find(); ) {
            switch (tokens.group()) {
                case "(" -> depth++;
                case ")" -> depth--;
                default -> commas += depth == 0 && tokens.group().equals(",") ? 1 : 0;
            }
        }
        return commas;
    }

    private static Set<String> places(String wording) {
        return Pattern.compile("\\{\\d}")
                .matcher(wording)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    private static Map<String, String> wordings(boolean chinese) throws IOException {
        Map<String, String> all = new TreeMap<>();
        for (Path file : files(WORDINGS)) {
            String name = file.getFileName().toString();
            if (name.contains("_zh") == chinese) {
                Properties wordings = new Properties();
                try (Reader reader = Files.newBufferedReader(file)) {
                    wordings.load(reader);
                }
                wordings.forEach((key, wording) -> all.put(name.replaceAll("[_.].*", ".") + key, (String) wording));
            }
        }
        return all;
    }

    private static String source() throws IOException {
        StringBuilder all = new StringBuilder();
        for (Path file : files(Path.of("src/main/java"))) {
            all.append(Files.readString(file));
        }
        return all.toString();
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}

package io.carillon.platform.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.input.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class DocumentTest {
    @Test
    void scalarsStayAsTypedAndMergedFieldsKeepTheirLines() {
        Document file = yaml("\uFEFFbase: &b\r\n  a: 0123\r\n  b: no\r\nlist:\r\n  - <<: *b\r\n    b: 22:30\r\n");
        Value item = file.root().get("list").list(1, v -> v).get(0);

        assertThat(item.map(2, v -> v.text(9))).isEqualTo(Map.of("a", "0123", "b", "22:30"));
        assertThat(Stream.of("list[0].a", "list[0].b", "list[0].missing", "other")
                        .map(file::lineOf))
                .containsExactly(2, 6, 5, 0);
    }

    @Test
    void whatWouldBeMisreadOrIsTooLargeIsRefusedWithItsLine() {
        StringBuilder bomb = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 40; i++) {
            bomb.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
        }
        Map.of(
                        bomb.toString(),
                        "the file is too large",
                        "a: " + "[".repeat(100_000),
                        "line 1: is nested too deeply",
                        "a: " + "x".repeat(3 << 20),
                        "is over 2097152 characters",
                        "a: &a [*a]",
                        "line 1: this alias has no anchor",
                        "a: 1\na: 2",
                        "line 2: duplicate key a",
                        "a: 1\n---\nb: 2",
                        "line 3: a second document",
                        "a:\u00a0x\nb: 1",
                        "no-break or full-width space",
                        "a: !secret x",
                        "line 1: tags are not supported",
                        "cron: */5 * * * *",
                        "put text that starts with * in quotes")
                .forEach((text, message) -> assertThatThrownBy(() -> yaml(text)).hasMessageContaining(message));
    }

    @Test
    void anEmojiAtTheEndOfTheReadersBufferIsRead() {
        for (String lead : List.of("a", "ab")) {
            String text = lead + "😀".repeat(40_000);
            assertThat(yaml("k: " + text).root().get("k").text(100_000)).isEqualTo(text);
        }
    }

    @Property(tries = 3000, seed = "7")
    void anyTextComesBackFromItsYaml(@ForAll("texts") String text) {
        Map<String, Object> file = Map.of("a", text, "b", List.of(text), "c", List.of(Map.of("d", text)));

        assertThat(Document.read(YamlText.write(file).getBytes(UTF_8), Document.Format.YAML, typed -> typed)
                        .root()
                        .raw())
                .isEqualTo(file);
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "\n", "\n", "\r", "\t", " ", "a", "null", "~", "#", ": ", "- ", "'", "\"", "\\", "中", "😀",
                        "\033", "\u0085", "\u00a0", "\u2028", "\uFEFF", "---", "0", ",")
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
    }

    private static Document yaml(String text) {
        return Document.read(text.getBytes(UTF_8), Document.Format.YAML);
    }
}

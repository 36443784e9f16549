package io.carillon.executor.impl.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.protocol.LogPage;
import io.carillon.protocol.StockLogPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogReaderTest {
    @Property(tries = 100, seed = "1")
    void pagesOfAnySizeJoinUpToTheLog(@ForAll long seed, @ForAll @IntRange(min = 4, max = 20) int limit)
            throws IOException {
        List<String> characters = List.of("a", "é", "结", "😀", "\n");
        String log = new Random(seed).ints(60, 0, 5).mapToObj(characters::get).collect(Collectors.joining());
        Path file = Files.writeString(Files.createTempFile("run", ".log"), log);
        try {
            StringBuilder joined = new StringBuilder();
            for (LogPage page = LogReader.page(file, 0, limit, false);
                    !page.text().isEmpty();
                    page = LogReader.page(file, page.nextOffset(), limit, false)) {
                assertThat(page.nextOffset() - page.offset()).isLessThanOrEqualTo(limit);
                joined.append(page.text());
            }
            assertThat(joined).hasToString(log);
            assertThat(log).endsWith(LogReader.page(file, -limit, limit, false).text());
        } finally {
            Files.delete(file);
        }
    }

    @Test
    void aHalfWrittenCharacterOrLineWaits(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("1.log"), Arrays.copyOf("a\nb结".getBytes(UTF_8), 5));

        assertThat(LogReader.page(file, 0, 100, true)).isEqualTo(new LogPage("a\nb", 0, 3, 5, true, true));
        assertThat(LogReader.lines(file, 0, true)).isEqualTo(new StockLogPage(0, 1, "a\n", false));
        assertThat(LogReader.lines(file, 2, false).toLine()).isEqualTo(2);
    }
}

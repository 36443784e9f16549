package io.carillon.platform.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import java.io.ByteArrayInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Feeds a tree from YAML's events, which come before any guess at what a scalar means. */
final class YamlSource {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    /** What comes of pasting from a web page, or of typing with a Chinese keyboard. */
    private static final Pattern LOOKALIKE = Pattern.compile("[ \\w-]*(\\uFF1A|:?[\\u00A0\\u3000])");

    private static final int BUFFER = 16 << 10;
    private static final int LONGEST_VALUE = 2 << 20;

    private final Tree tree;
    private int line = 1;
    private long readSinceEvent;

    private YamlSource(Tree tree) {
        this.tree = tree;
    }

    static void read(byte[] content, Tree tree) {
        new YamlSource(tree).parse(content);
    }

    private void parse(byte[] content) {
        LoadSettings settings = LoadSettings.builder()
                .setBufferSize(BUFFER)
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        try {
            new Parse(settings)
                    .parseReader(new Metered(new YamlUnicodeReader(new ByteArrayInputStream(content))))
                    .forEach(this::take);
        } catch (MarkedYamlEngineException e) {
            int at = e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(line);
            throw Tree.invalid(at, explain(e, at, content));
        } catch (ReaderException e) {
            throw new InvalidInput("", Phrase.of("document.badCharacter", String.format("%04X", e.getCodePoint())));
        } catch (YamlEngineException e) {
            boolean encoding = e.getCause() instanceof CharacterCodingException;
            throw new InvalidInput(
                    "", encoding ? Phrase.of("document.notUtf8") : Phrase.verbatim(String.valueOf(e.getMessage())));
        }
    }

    /** The exception's own message quotes the line, which may hold a secret. */
    private static Phrase explain(MarkedYamlEngineException failure, int line, byte[] content) {
        String said = failure.getProblem().replaceFirst("\\(Do not use . for indentation\\)", "");
        Phrase problem = said.equals(failure.getProblem())
                ? Phrase.verbatim(said)
                : Phrase.of("document.reservedCharacter", said.strip());
        if (String.valueOf(failure.getContext()).contains("alias")) {
            return Phrase.of("document.star", problem);
        }
        boolean lookalike = new String(content, UTF_8)
                .lines()
                .limit(line)
                .skip(Math.max(0, line - 2))
                .anyMatch(text -> LOOKALIKE.matcher(text).lookingAt());
        return lookalike ? Phrase.of("document.lookalike", problem) : problem;
    }

    private void take(Event event) {
        readSinceEvent = 0;
        line = event.getStartMark().map(mark -> mark.getLine() + 1).orElse(line);
        if (event instanceof AliasEvent alias) {
            tree.alias(alias.getAlias().getValue(), line);
        } else if (event instanceof ScalarEvent scalar) {
            scalar(scalar);
        } else if (event instanceof CollectionStartEvent start) {
            start.getTag().ifPresent(this::checkTag);
            refuseSecondDocument();
            tree.open(event.getEventId() == Event.ID.MappingStart, anchor(start), line);
        } else if (event instanceof CollectionEndEvent) {
            tree.close();
        }
    }

    private void scalar(ScalarEvent scalar) {
        scalar.getTag().ifPresent(this::checkTag);
        if (tree.awaitsKey()) {
            tree.key(scalar.getValue(), line);
        } else if (!scalar.isPlain() || scalar.getTag().isPresent() || !NULLS.contains(scalar.getValue())) {
            refuseSecondDocument();
            tree.scalar(scalar.getValue(), anchor(scalar), line);
        } else if (tree.root() == null) {
            tree.scalar(null, anchor(scalar), line);
        }
    }

    private void refuseSecondDocument() {
        if (tree.root() != null) {
            throw Tree.invalid(line, Phrase.of("document.secondDocument"));
        }
    }

    private void checkTag(String tag) {
        if (!tag.matches("tag:yaml\\.org,2002:(str|int|bool|map|seq)")) {
            throw Tree.invalid(line, Phrase.of("document.tag"));
        }
    }

    private static @Nullable String anchor(NodeEvent event) {
        return event.getAnchor().map(Anchor::getValue).orElse(null);
    }

    /** The scanner copies all of an unfinished value at each refill, so an endless one must be cut short. */
    private final class Metered extends FilterReader {
        Metered(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            // One place stays free: the scanner overruns a full buffer that ends in half of a surrogate pair.
            int read = super.read(buffer, offset, Math.max(1, length - 1));
            readSinceEvent += read;
            if (readSinceEvent > LONGEST_VALUE) {
                throw Tree.invalid(line, Phrase.of("document.longValue", LONGEST_VALUE));
            }
            return read;
        }
    }
}

package io.carillon.platform.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Feeds a tree from JSON, in any of its encodings. */
final class JsonSource {
    private static final JsonFactory STRICT = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private JsonSource() {}

    static void read(byte[] content, Tree tree) {
        try (JsonParser parser = STRICT.createParser(content)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                int line = parser.currentTokenLocation().getLineNr();
                if (tree.root() != null) {
                    throw Tree.invalid(line, Phrase.of("http.moreFollows"));
                }
                switch (token) {
                    case START_OBJECT, START_ARRAY -> tree.open(token == JsonToken.START_OBJECT, null, line);
                    case END_OBJECT, END_ARRAY -> tree.close();
                    case FIELD_NAME -> tree.key(parser.getText(), line);
                    case VALUE_NULL -> tree.scalar(null, null, line);
                    default -> tree.scalar(parser.getText(), null, line);
                }
            }
        } catch (JsonProcessingException e) {
            String said = e.getOriginalMessage()
                    .replaceFirst("(?s) \\((start marker|for \\w+ starting|not recognized) a[ts] .*", "");
            Phrase cause =
                    said.startsWith("Unrecognized token") ? Phrase.of("document.unquoted") : Phrase.verbatim(said);
            throw e.getLocation() == null
                    ? new InvalidInput("", cause)
                    : Tree.invalid(e.getLocation().getLineNr(), cause);
        } catch (CharConversionException e) {
            throw new InvalidInput("", Phrase.of("document.notUtf8"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.carillon.executor.impl.builtin;

import io.carillon.executor.impl.run.BuiltInFailure;
import io.carillon.input.Phrase;
import java.util.ArrayList;
import java.util.List;

/** Splits the {@code command} handler's parameter into words. Quotes group; nothing else is special, as no shell runs. */
final class CommandLine {
    private static final char UNQUOTED = 0;

    private CommandLine() {}

    static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        char quote = UNQUOTED;
        for (int i = 0; i <= line.length(); i++) {
            char c = i < line.length() ? line.charAt(i) : ' ';
            if (quote == UNQUOTED && Character.isWhitespace(c)) {
                if (inWord) {
                    words.add(word.toString());
                }
                word.setLength(0);
                inWord = false;
            } else if (quote == UNQUOTED ? c == '"' || c == '\'' : c == quote) {
                quote = quote == UNQUOTED ? c : UNQUOTED;
                inWord = true;
            } else {
                word.append(c);
                inWord = true;
            }
        }
        if (quote != UNQUOTED) {
            throw new BuiltInFailure(Phrase.of("executor.openQuote", quote));
        }
        if (words.isEmpty()) {
            throw new BuiltInFailure(Phrase.of("executor.noProgram"));
        }
        return words;
    }
}

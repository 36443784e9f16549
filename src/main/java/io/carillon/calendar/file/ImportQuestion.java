package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.util.Collection;
import java.util.List;

/** A file that can be read in more than one way, with the option that settles it and the values to choose from. */
public final class ImportQuestion extends RuntimeException {
    private static final int MOST_NAMED = 12;
    private static final int MOST_CHOICES = 200;

    private final String option;
    private final List<String> choices;
    private final Phrase phrase;

    /** For the option {@code working}, each choice is a value to give as {@code off}, {@code working} or {@code ignore}. */
    ImportQuestion(String option, Collection<String> choices, Phrase phrase) {
        super(null, null, false, false);
        this.option = option;
        this.choices = choices.stream().limit(MOST_CHOICES).toList();
        this.phrase = phrase;
    }

    /** The first few, in quotes. */
    static Phrase quoted(Collection<String> texts) {
        return some(texts.stream().map(Words::quote).toList());
    }

    static Phrase some(List<?> items) {
        return items.size() <= MOST_NAMED
                ? Phrase.listing(items)
                : Phrase.of(
                        "calendar.andMore", Phrase.listing(items.subList(0, MOST_NAMED)), items.size() - MOST_NAMED);
    }

    public String option() {
        return option;
    }

    public List<String> choices() {
        return choices;
    }

    public InvalidInput refusal() {
        return new InvalidInput(option, phrase);
    }

    @Override
    public String getMessage() {
        return refusal().getMessage();
    }
}

package io.carillon.core.run;

import io.carillon.input.Phrase;
import io.carillon.platform.db.Rows;
import io.carillon.protocol.Messages;
import io.vertx.sqlclient.Row;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message is stored in two columns: its text, and, if it is Carillon's own, its code and arguments. Handlers'
 * messages, and the rows of releases before codes, have only the text.
 */
public final class Reasons {
    private static final String VERBATIM = Phrase.verbatim("").code();

    private Reasons() {}

    /** For the text column. */
    public static String text(Phrase reason) {
        return Messages.cut(reason.toString());
    }

    /** Null if the text column says it all. */
    public static @Nullable Phrase coded(Phrase reason) {
        return reason.code().equals(VERBATIM) && reason.arguments().get(0) instanceof String ? null : reason;
    }

    /** For the {@code jsonb} column. */
    public static @Nullable Map<String, Object> stored(@Nullable Phrase reason) {
        return reason == null || coded(reason) == null ? null : reason.stored();
    }

    public static Phrase phrase(String text, @Nullable Phrase coded) {
        return coded == null ? Phrase.verbatim(text) : coded;
    }

    public static @Nullable Phrase coded(Row row, String codeColumn) {
        return Rows.json(row, codeColumn).orNull(Phrase::read);
    }

    /** Null if the row has no message. */
    public static @Nullable Phrase read(Row row, String textColumn, String codeColumn) {
        Phrase coded = coded(row, codeColumn);
        String text = row.getString(textColumn);
        return coded != null || text == null ? coded : Phrase.verbatim(text);
    }
}

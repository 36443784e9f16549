package io.carillon.alert.channel;

import io.carillon.alert.AlertNews;
import io.carillon.input.Phrase;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;

/**
 * What one send carries.
 *
 * @param id the same at every attempt
 * @param news the first of {@code total}; none in a test message
 * @param zone in which times are given
 */
public record AlertMessage(String id, List<AlertNews> news, long total, Links links, ZoneId zone, Locale language) {
    String say(Phrase phrase) {
        return phrase.in(language);
    }
}

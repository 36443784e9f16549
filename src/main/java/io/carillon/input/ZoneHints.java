package io.carillon.input;

import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Help for a time zone that is not known. */
final class ZoneHints {
    private static final Map<String, String> REGIONS = Map.ofEntries(
            Map.entry("CST", "Asia/Shanghai America/Chicago America/Havana"),
            Map.entry("CDT", "America/Chicago America/Havana"),
            Map.entry("EST", "America/New_York America/Panama Australia/Sydney"),
            Map.entry("EDT", "America/New_York"),
            Map.entry("MST", "America/Denver America/Phoenix"),
            Map.entry("MDT", "America/Denver"),
            Map.entry("PST", "America/Los_Angeles Asia/Manila"),
            Map.entry("PDT", "America/Los_Angeles"),
            Map.entry("AST", "America/Halifax Asia/Riyadh"),
            Map.entry("HST", "Pacific/Honolulu"),
            Map.entry("BRT", "America/Sao_Paulo"),
            Map.entry("BST", "Europe/London Asia/Dhaka"),
            Map.entry("CEST", "Europe/Berlin Europe/Paris"),
            Map.entry("EEST", "Europe/Athens Europe/Helsinki"),
            Map.entry("MSK", "Europe/Moscow"),
            Map.entry("IST", "Asia/Kolkata Asia/Jerusalem Europe/Dublin"),
            Map.entry("GST", "Asia/Dubai"),
            Map.entry("BJT", "Asia/Shanghai"),
            Map.entry("CTT", "Asia/Shanghai"),
            Map.entry("HKT", "Asia/Hong_Kong"),
            Map.entry("SGT", "Asia/Singapore"),
            Map.entry("JST", "Asia/Tokyo"),
            Map.entry("KST", "Asia/Seoul"),
            Map.entry("AEST", "Australia/Sydney Australia/Brisbane"),
            Map.entry("AEDT", "Australia/Sydney"),
            Map.entry("NZST", "Pacific/Auckland"));

    private ZoneHints() {}

    /** An abbreviation that is a letter away from another is hours away from it, so spelling gives no hint there. */
    static Phrase hint(String given) {
        String regions = REGIONS.get(given.strip().toUpperCase(Locale.ROOT));
        if (regions != null) {
            return Phrase.of("input.zoneAbbreviation", Phrase.either(List.of(regions.split(" "))));
        }
        return Words.hint(
                given,
                ZoneId.getAvailableZoneIds().stream()
                        .filter(zone -> zone.contains("/") || zone.equalsIgnoreCase(given))
                        .toList());
    }
}

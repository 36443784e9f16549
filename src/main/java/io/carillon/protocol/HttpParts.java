package io.carillon.protocol;

import static io.carillon.protocol.HttpCredentials.HIDDEN;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the parts of an HTTP call's parameter that may be credentials, and rewrites them in place. */
final class HttpParts {
    /** Any other header may be an API's own way to sign in. */
    private static final Pattern PLAIN_HEADER = Pattern.compile(
            "(?i)accept(-.*)?|content-.*|if-.*|.*-version|user-agent"
                    + "|cache-control|host|origin|prefer|idempotency-key|x-request-id|x-requested-with|trace(parent|state)");

    private static final Pattern URL = Pattern.compile(
            "(?<scheme>[A-Za-z]+://)?"
                    // A password may have a slash, question mark or hash that its author did not encode.
                    + "((?<user>[^/?#]*|[\\w.-]*:(?!\\d*[/?#]|[^/?#]*\\$\\{)[^@]*)@)?"
                    + "(?<host>[^/?#]*)(?<path>[^?#]*)(\\?(?<query>[^#]*))?(?<rest>.*)",
            Pattern.DOTALL);

    enum Part {
        USER,
        PATH,
        QUERY,
        FRAGMENT,
        HEADER,
        /** Text in which the parts cannot be told apart. */
        WHOLE
    }

    /** {@code repeat} counts the earlier places of the same part and name. */
    record Place(Part part, String name, int repeat) {}

    record Found(Place place, String name, String value, boolean stray) {
        boolean isHidden() {
            return isCredential()
                    || (place.part() == Part.HEADER
                            && hasOwnText()
                            && !PLAIN_HEADER.matcher(name).matches());
        }

        /** XXL-JOB's handler has fields beside its headers, and applications add their own. */
        boolean isHiddenInStock() {
            return stray ? isCredential() : isHidden();
        }

        boolean isCredential() {
            return hasOwnText()
                    && !(place.part() == Part.HEADER
                            && PLAIN_HEADER.matcher(name).matches())
                    && (place.part() == Part.USER
                            || place.part() == Part.WHOLE
                            || value.equals(HIDDEN)
                            || CredentialSigns.inName(name)
                            || CredentialSigns.inValue(value));
        }

        /** Not just a URL's value that looks like a token, which as often is the id of what the call is about. */
        boolean isCertain() {
            return isCredential() && (place.part() == Part.HEADER || CredentialSigns.inName(name));
        }

        private boolean hasOwnText() {
            return CredentialSigns.hasOwnText(value);
        }
    }

    private record Edit(int start, int end, String text) {}

    private HttpParts() {}

    static Map<Place, Found> all(String param) {
        Map<Place, Found> all = new LinkedHashMap<>();
        rewrite(
                param,
                found -> all.computeIfAbsent(found.place(), place -> found).value(),
                Set.of());
        return all;
    }

    static String rewrite(String text, Function<Found, String> change, Set<Place> removed) {
        HttpParam param = new HttpParam(text);
        Map<Place, Integer> counts = new HashMap<>();
        if (!param.isJson && !param.isLines && (text.equals(HIDDEN) || CredentialSigns.inOtherNotation(text))) {
            return change.apply(found(counts, Part.WHOLE, "", text));
        }
        List<Edit> edits = new ArrayList<>();
        for (HttpParam.Member url : param.urls) {
            String changed = rewriteUrl(url.value(), counts, change, removed);
            if (!changed.equals(url.value())) {
                edits.add(new Edit(url.start(), url.end(), param.quoted(changed)));
            }
        }
        Set<Integer> takenCommas = new HashSet<>();
        for (HttpParam.Member header : param.headers) {
            Found found = found(counts, Part.HEADER, header.name(), header.value(), header.stray());
            String changed = change.apply(found);
            if (removed.contains(found.place())) {
                edits.add(new Edit(header.from(), header.end(), ""));
                commaBeside(text, header, takenCommas).forEach(edits::add);
            } else if (!changed.equals(header.value())) {
                edits.add(new Edit(header.start(), header.end(), param.quoted(changed)));
            }
        }
        StringBuilder edited = new StringBuilder(text);
        edits.sort(Comparator.comparingInt(Edit::start).reversed());
        edits.forEach(edit -> edited.replace(edit.start(), edit.end(), edit.text()));
        return edited.toString();
    }

    /** The comma before the header; or, if it is or has become the first, the one after it. */
    private static Stream<Edit> commaBeside(String text, HttpParam.Member header, Set<Integer> taken) {
        int before = text.substring(0, header.from()).stripTrailing().length() - 1;
        int after = text.length() - text.substring(header.end()).stripLeading().length();
        int comma = text.startsWith(",", before) && !taken.contains(before) ? before : after;
        return text.startsWith(",", comma) && taken.add(comma)
                ? Stream.of(new Edit(comma, comma + 1, ""))
                : Stream.empty();
    }

    private static String rewriteUrl(
            String text, Map<Place, Integer> counts, Function<Found, String> change, Set<Place> removed) {
        Matcher url = parts(text);
        StringBuilder edited = new StringBuilder(url.group("scheme") == null ? "" : url.group("scheme"));
        if (url.group("user") != null) {
            edited.append(change.apply(found(counts, Part.USER, "", url.group("user"))))
                    .append('@');
        }
        StringJoiner path = new StringJoiner("/");
        for (String segment : url.group("path").split("/", -1)) {
            path.add(isToken(segment) ? change.apply(found(counts, Part.PATH, "", segment)) : segment);
        }
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (String pair :
                url.group("query") == null ? new String[0] : url.group("query").split("&", -1)) {
            int sign = pair.indexOf('=');
            Found found = found(counts, Part.QUERY, pair.substring(0, Math.max(0, sign)), pair.substring(sign + 1));
            if (!removed.contains(found.place())) {
                query.add(pair.substring(0, sign + 1) + change.apply(found));
            }
        }
        String rest = url.group("rest");
        if (!rest.isEmpty() && isToken(rest.substring(1))) {
            rest = "#" + change.apply(found(counts, Part.FRAGMENT, "", rest.substring(1)));
        }
        return edited.append(url.group("host"))
                .append(path)
                .append(query)
                .append(rest)
                .toString();
    }

    private static boolean isToken(String piece) {
        return piece.equals(HIDDEN) || (CredentialSigns.hasOwnText(piece) && CredentialSigns.inValue(piece));
    }

    private static Found found(Map<Place, Integer> counts, Part part, String name, String value) {
        return found(counts, part, name, value, false);
    }

    private static Found found(Map<Place, Integer> counts, Part part, String name, String value, boolean stray) {
        String key = part == Part.HEADER ? name.toLowerCase(Locale.ROOT) : name;
        int repeat = counts.merge(new Place(part, key, 0), 1, Integer::sum) - 1;
        return new Found(new Place(part, key, repeat), name, value, stray);
    }

    /** The scheme, host and port. Text with no URL is the same server as nothing else. */
    static Object server(String param) {
        Matcher url = parts(new HttpParam(param).url().toLowerCase(Locale.ROOT));
        String usualPort = "https://".equals(url.group("scheme")) ? ":443$" : ":80$";
        return url.group("host").isEmpty()
                ? new Object()
                : url.group("scheme") + url.group("host").replaceFirst(usualPort, "");
    }

    static Matcher parts(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw new IllegalStateException("Every text matches");
        }
        return parts;
    }
}

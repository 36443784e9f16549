package io.carillon.protocol;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.Json;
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
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The credentials in the {@code http} handler's parameter: which they are, how they are shown, and how an edit keeps them. */
public final class HttpCredentials {
    public static final String HIDDEN = "***";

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

    private enum Part {
        USER,
        PATH,
        QUERY,
        FRAGMENT,
        HEADER,
        /** Text in which the parts cannot be told apart. */
        WHOLE
    }

    /** {@code repeat} counts the earlier places of the same part and name. */
    private record Place(Part part, String name, int repeat) {}

    private record Found(Place place, String name, String value, boolean stray) {
        boolean isHidden() {
            return isCredential()
                    || (place.part() == Part.HEADER
                            && hasOwnText()
                            && !PLAIN_HEADER.matcher(name).matches());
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

    private HttpCredentials() {}

    /** The parameter as people are shown it. */
    public static String hide(String param) {
        return rewrite(param, found -> found.isHidden() ? HIDDEN : found.value(), Set.of());
    }

    /** Whether a parameter whose handler is not known, such as a step's or a past fire's, has the form of a call. */
    public static boolean isCall(String param) {
        return HttpParam.looksLikeOne(param);
    }

    public static String hideIfCall(String param) {
        return isCall(param) ? hide(param) : param;
    }

    /** A step's message may have broken the JSON around it, and then nothing tells where the credentials are. */
    public static String hideInFire(String param) {
        try {
            if (param.stripLeading().startsWith("{") && param.contains("\"url\"")) {
                Json.decodeValue(param);
            }
            return hideIfCall(param);
        } catch (DecodeException e) {
            return HIDDEN;
        }
    }

    /** All that is hidden, for masking what a log or an error repeats. */
    public static List<String> hiddenValues(String param) {
        return values(param, Found::isHidden);
    }

    /** Those that are masked even in a successful reply, from which later steps may need an id. */
    public static List<String> certainValues(String param) {
        return values(param, Found::isCertain);
    }

    private static List<String> values(String param, Predicate<Found> wanted) {
        return all(param).values().stream()
                .filter(wanted)
                .flatMap(found -> Stream.of(
                        found.value(), found.value().substring(found.value().indexOf(' ') + 1)))
                .toList();
    }

    /**
     * The edited parameter with the credentials of the stored one where it has {@link #HIDDEN} or leaves them out, and
     * without those that it gives as empty. A credential is only kept for the server that it was given for.
     */
    public static String keep(String edited, String stored) {
        boolean sameServer = edited.equals(HIDDEN) || server(edited).equals(server(stored));
        Map<Place, Found> before = sameServer ? all(stored) : new HashMap<>();
        Map<Place, Found> given = all(edited);
        if (inPath(given) != inPath(before)) {
            // Segments have no names, so once one has come or gone, nothing tells which the stars stand for.
            before.keySet().removeIf(place -> place.part() == Part.PATH);
        }
        List<Found> leftOut = before.values().stream()
                .filter(old -> old.isCredential() && !old.stray() && !given.containsKey(old.place()))
                .toList();
        Set<Place> removed = given.values().stream()
                .filter(found -> found.value().isEmpty() && !found.stray())
                .filter(found -> found.place().part() == Part.HEADER
                        || CredentialSigns.inName(found.name())
                        || before.getOrDefault(found.place(), found).isCredential())
                .map(Found::place)
                .collect(Collectors.toSet());
        String kept = rewrite(edited, found -> restored(found, before, sameServer || stored.isEmpty()), removed);
        for (Found old : leftOut) {
            kept = switch (old.place().part()) {
                case HEADER -> withHeader(kept, old);
                case QUERY -> withQuery(kept, old);
                case USER, PATH, FRAGMENT, WHOLE -> kept;
            };
        }
        return kept;
    }

    /** The same, for a flow's or step's parameter. */
    public static String keepIfCall(String edited, String stored) {
        boolean wasCall = isCall(stored);
        return isCall(edited) || (wasCall && edited.equals(HIDDEN)) ? keep(edited, wasCall ? stored : "") : edited;
    }

    private static long inPath(Map<Place, Found> all) {
        return all.keySet().stream().filter(place -> place.part() == Part.PATH).count();
    }

    private static String restored(Found found, Map<Place, Found> before, boolean sameServer) {
        if (!found.value().equals(HIDDEN)) {
            return found.value();
        }
        Found old = before.get(found.place());
        if (old != null) {
            return old.value();
        }
        Object what = found.name().isEmpty() ? Phrase.of("protocol.partOfUrl") : Words.quote(found.name());
        throw new InvalidInput(
                "param",
                sameServer ? Phrase.of("protocol.nothingHidden", what) : Phrase.of("protocol.otherServer", what));
    }

    private static Map<Place, Found> all(String param) {
        Map<Place, Found> all = new LinkedHashMap<>();
        rewrite(
                param,
                found -> all.computeIfAbsent(found.place(), place -> found).value(),
                Set.of());
        return all;
    }

    private static String rewrite(String text, Function<Found, String> change, Set<Place> removed) {
        HttpParam param = new HttpParam(text);
        Map<Place, Integer> counts = new HashMap<>();
        if (!param.isJson && (text.equals(HIDDEN) || CredentialSigns.inOtherNotation(text))) {
            return change.apply(found(counts, Part.WHOLE, "", text));
        }
        List<Edit> edits = new ArrayList<>();
        for (HttpParam.Member url : param.urls) {
            String changed = rewriteUrl(url.value(), counts, change, removed);
            if (!changed.equals(url.value())) {
                edits.add(new Edit(url.start(), url.end(), param.isJson ? Json.encode(changed) : changed));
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
                edits.add(new Edit(header.start(), header.end(), Json.encode(changed)));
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

    private static String withHeader(String text, Found header) {
        HttpParam param = new HttpParam(text);
        String member = Json.encode(header.name()) + ": " + Json.encode(header.value());
        if (!param.isJson) {
            return "{\"url\": " + Json.encode(param.url()) + ", \"headers\": {" + member + "}}";
        }
        if (param.headersStart == 0) {
            int end = param.urls.get(0).end();
            return text.substring(0, end) + ", \"headers\": {" + member + "}" + text.substring(end);
        }
        String rest = text.substring(param.headersStart);
        return text.substring(0, param.headersStart)
                + member
                + (rest.stripLeading().startsWith("}") ? "" : ", ")
                + rest;
    }

    private static String withQuery(String text, Found pair) {
        HttpParam param = new HttpParam(text);
        HttpParam.Member member = param.urls.get(param.urls.size() - 1);
        Matcher old = parts(member.value());
        String url = member.value().substring(0, old.start("rest"))
                + (old.group("query") == null ? "?" : "&")
                + (pair.name().isEmpty() ? "" : pair.name() + "=")
                + pair.value()
                + old.group("rest");
        return text.substring(0, member.start())
                + (param.isJson ? Json.encode(url) : url)
                + text.substring(member.end());
    }

    /** The scheme, host and port. Text with no URL is the same server as nothing else. */
    private static Object server(String param) {
        Matcher url = parts(new HttpParam(param).url().toLowerCase(Locale.ROOT));
        String usualPort = "https://".equals(url.group("scheme")) ? ":443$" : ":80$";
        return url.group("host").isEmpty()
                ? new Object()
                : url.group("scheme") + url.group("host").replaceFirst(usualPort, "");
    }

    private static Matcher parts(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw new IllegalStateException("Every text matches");
        }
        return parts;
    }
}

package io.carillon.protocol;

import static io.carillon.protocol.HttpCredentials.HIDDEN;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.protocol.HttpParts.Found;
import io.carillon.protocol.HttpParts.Part;
import io.carillon.protocol.HttpParts.Place;
import io.vertx.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** How an edit keeps the credentials that {@link HttpCredentials} hid from its author. */
public final class KeptCredentials {
    private KeptCredentials() {}

    /**
     * The edited parameter with the credentials of the stored one where it has {@link HttpCredentials#HIDDEN} or leaves them out, and
     * without those that it gives as empty. A credential is only kept for the server that it was given for.
     */
    public static String keep(String edited, String stored) {
        boolean sameServer = isSameServer(edited, stored);
        Map<Place, Found> given = HttpParts.all(edited);
        Map<Place, Found> before = available(given, sameServer ? stored : "");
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
        String kept =
                HttpParts.rewrite(edited, found -> restored(found, before, sameServer || stored.isEmpty()), removed);
        for (Found old : leftOut) {
            kept = switch (old.place().part()) {
                case HEADER -> withHeader(kept, old);
                case QUERY -> withQuery(kept, old);
                case USER, PATH, FRAGMENT, WHOLE -> kept;
            };
        }
        return kept;
    }

    /** For XXL-JOB's handler, whose clients expect an edit to be stored as it is: only {@link HttpCredentials#HIDDEN} is replaced. */
    public static String keepInStock(String edited, String stored) {
        if (edited.equals(HttpCredentials.hideInStock(stored))) {
            return stored;
        }
        boolean sameServer = isSameServer(edited, stored);
        Map<Place, Found> before = available(HttpParts.all(edited), sameServer ? stored : "");
        return HttpParts.rewrite(edited, found -> restored(found, before, sameServer || stored.isEmpty()), Set.of());
    }

    /** For a flow's or step's parameter, whose form tells the handler. */
    public static String keepIfCall(String edited, String stored) {
        boolean wasCall = HttpCredentials.isCall(stored);
        if (!HttpCredentials.isCall(edited) && !(wasCall && edited.equals(HIDDEN))) {
            return edited;
        }
        String saved = wasCall ? stored : "";
        return new HttpParam(edited).isStock() ? keepInStock(edited, saved) : keep(edited, saved);
    }

    private static boolean isSameServer(String edited, String stored) {
        return edited.equals(HIDDEN) || HttpParts.server(edited).equals(HttpParts.server(stored));
    }

    private static Map<Place, Found> available(Map<Place, Found> given, String stored) {
        Map<Place, Found> before = HttpParts.all(stored);
        if (inPath(given) != inPath(before)) {
            // Segments have no names, so once one has come or gone, nothing tells which the stars stand for.
            before.keySet().removeIf(place -> place.part() == Part.PATH);
        }
        return before;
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
        Matcher old = HttpParts.parts(member.value());
        String url = member.value().substring(0, old.start("rest"))
                + (old.group("query") == null ? "?" : "&")
                + (pair.name().isEmpty() ? "" : pair.name() + "=")
                + pair.value()
                + old.group("rest");
        return text.substring(0, member.start()) + param.quoted(url) + text.substring(member.end());
    }
}

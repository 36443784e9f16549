package io.carillon.protocol;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A parameter, and which of the {@code ${secret:NAME}} in it its author saved. Only those are references. One that came
 * with a trigger, a task or a step's message is plain text, or whoever may send those could have any secret filled in.
 *
 * @param places where each reference starts, in order
 */
public record SecretParam(String text, List<Integer> places) {
    private static final String OPENING = "${secret:";
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w.-]{0,99}");
    private static final Pattern REFERENCE = Pattern.compile("(\\$?)\\$\\{secret:(" + NAME + ")}");
    private static final Pattern MALFORMED =
            Pattern.compile("(?<!\\$)\\$\\{ *secrets? *:(?!(?<=\\{secret:)" + NAME + "})[^}]{0,40}}?");

    /** Reads a job's or step's saved parameter. <code>$${secret:NAME}</code> stands for the text itself. */
    public static SecretParam saved(String template) {
        return template.contains(OPENING)
                ? saved(template, UnaryOperator.identity())
                : new SecretParam(template, List.of());
    }

    /** The same, with the text between the references changed by {@code fill}, whose result names no secret. */
    public static SecretParam saved(String template, UnaryOperator<String> fill) {
        StringBuilder text = new StringBuilder();
        List<Integer> places = new ArrayList<>();
        int done = 0;
        for (Matcher found = REFERENCE.matcher(template); found.find(); done = found.end()) {
            text.append(fill.apply(template.substring(done, found.start())));
            if (found.group(1).isEmpty()) {
                places.add(text.length());
            }
            text.append(template, found.end(1), found.end());
        }
        return new SecretParam(text.append(fill.apply(template.substring(done))).toString(), List.copyOf(places));
    }

    /** Refuses what was meant as a reference and is none, since the handler would take it for the secret. */
    public static void check(String template) {
        Matcher found = MALFORMED.matcher(template);
        if (found.find()) {
            throw new InvalidInput("param", Phrase.of("protocol.badSecretName", Words.quote(found.group())));
        }
    }

    public boolean namesSecrets() {
        return !places.isEmpty();
    }

    /** The text with each reference replaced. The function gets the result so far, and the secret's name. */
    public String filled(BiFunction<CharSequence, String, String> value) {
        StringBuilder filled = new StringBuilder();
        int done = 0;
        for (int place : places) {
            filled.append(text, done, place);
            filled.append(value.apply(filled, nameAt(place)));
            done = endOf(place);
        }
        return filled.append(text, done, text.length()).toString();
    }

    /** Texts and <code>{"secret": NAME}</code> in turn, so that no executor has to count characters as Java does. */
    JsonArray toParts() {
        JsonArray parts = new JsonArray();
        int done = 0;
        for (int place : places) {
            parts.add(text.substring(done, place)).add(JsonObject.of("secret", nameAt(place)));
            done = endOf(place);
        }
        return parts.add(text.substring(done));
    }

    static SecretParam fromParts(Object parts) {
        StringBuilder text = new StringBuilder();
        List<Integer> places = new ArrayList<>();
        for (Object part : Fields.list("paramParts", parts, part -> part)) {
            if (part instanceof String plain) {
                text.append(plain);
                continue;
            }
            String name = Fields.text(Fields.typed("paramParts", part, JsonObject.class, Fields.OBJECT), "secret");
            if (!NAME.matcher(name).matches()) {
                throw new InvalidInput("paramParts", Phrase.of("protocol.badSecretName", Words.quote(name)));
            }
            places.add(text.length());
            text.append(OPENING).append(name).append('}');
        }
        return new SecretParam(text.toString(), List.copyOf(places));
    }

    private String nameAt(int place) {
        return text.substring(place + OPENING.length(), endOf(place) - 1);
    }

    private int endOf(int place) {
        return text.indexOf('}', place) + 1;
    }
}

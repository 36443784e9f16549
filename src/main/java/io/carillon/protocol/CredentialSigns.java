package io.carillon.protocol;

import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** What in a name or a value tells that it is a credential. */
final class CredentialSigns {
    private static final Pattern NAME = Pattern.compile("(?i)auth(?!or(?!i[sz]))|token|secret|pwd|cookie|bearer"
            + "|(?<!(sort|order|group|partition|project)[_-]?)key(?!word)|(?<!by|com)pass(?!enger|ed|ive)"
            + "|session|(?<![a-z])sig(?!nal)|(?-i:Sig)(?!nal)|signature|credential|jwt|hmac|ticket"
            + "|(^|access|app)[_-]?code$|(?<![a-z])(sid|pw|pin|otp|ak|sk)$");
    private static final Pattern INNER_NAME = Pattern.compile("(?i)([\\w-]{1,40})(=|%3D|[\"']\\s?:)");
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern LONG_WORD = Pattern.compile("\\p{Alnum}{16,}");
    private static final Pattern BASE64_URL = Pattern.compile("[\\w-]{24,}");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{[^}]{0,200}}");
    private static final Pattern AROUND_PLACEHOLDERS = Pattern.compile("([A-Za-z_-]{1,20}[ =])?[ :]*");
    private static final Pattern NOT_IN_URL = Pattern.compile("[\\s\"']|^&");
    private static final Pattern REQUEST_WORDS = Pattern.compile("(?i)header|\\s--?(H|u|user)\\b");

    private CredentialSigns() {}

    static boolean inName(String name) {
        return NAME.matcher(name).find();
    }

    /** A token as chat services put in their URLs, or a named one, as in {@code ;jsessionid=} or a URL within a URL. */
    static boolean inValue(String value) {
        String own = PLACEHOLDER.matcher(value).replaceAll(" ");
        return UUID.matcher(own).find()
                || LONG_WORD.matcher(own).results().anyMatch(word -> isRandom(word.group()))
                || BASE64_URL.matcher(own).results().anyMatch(word -> hasMixedCase(word.group()))
                || INNER_NAME.matcher(own).results().anyMatch(name -> inName(name.group(1)));
    }

    /** {@code Bearer ${secret:API}} gives nothing away. */
    static boolean hasOwnText(String value) {
        String own = PLACEHOLDER.matcher(value).replaceAll("");
        return own.equals(value)
                ? !value.isBlank()
                : !AROUND_PLACEHOLDERS.matcher(own).matches();
    }

    /** Whether text that is no JSON object is no URL either, and may hold a credential anywhere, as a curl line does. */
    static boolean inOtherNotation(String text) {
        String own = PLACEHOLDER.matcher(text).replaceAll("").strip();
        return NOT_IN_URL.matcher(own).find()
                && (inName(own) || REQUEST_WORDS.matcher(own).find());
    }

    private static boolean isRandom(String word) {
        return word.chars().anyMatch(Character::isDigit)
                ? !word.chars().allMatch(Character::isDigit)
                : isOverAQuarter(word, Character::isUpperCase);
    }

    private static boolean hasMixedCase(String word) {
        return isOverAQuarter(word, Character::isUpperCase) && isOverAQuarter(word, Character::isLowerCase);
    }

    private static boolean isOverAQuarter(String word, IntPredicate kind) {
        return 4 * word.chars().filter(kind).count() > word.length();
    }
}

package io.carillon.input;

/**
 * A scalar from a source without types: a query string, an environment variable, unquoted YAML. The field that reads
 * it decides whether {@code 0123} is text or a number.
 */
public record Untyped(String text) {
    @Override
    public String toString() {
        return text;
    }
}

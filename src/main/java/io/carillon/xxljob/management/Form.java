package io.carillon.xxljob.management;

import io.carillon.input.Value;
import org.jspecify.annotations.Nullable;

/** Reads the fields that several endpoints share. A blank number counts as absent, as it does in XXL-JOB. */
final class Form {
    private static final int USUAL_PAGE = 10;
    static final int LARGEST_PAGE = 10_000;

    private Form() {}

    static String text(Value form, String field) {
        return form.get(field).or("", value -> value.text(255).strip());
    }

    /** 0 if absent. */
    static int number(Value form, String field, int min, int max) {
        return text(form, field).isEmpty() ? 0 : form.get(field).integer(min, max);
    }

    /** 0 or less means all groups. */
    static int groupFilter(Value form) {
        return number(form, "jobGroup", -1, Integer.MAX_VALUE);
    }

    static @Nullable Long jobFilter(Value form) {
        int id = number(form, "jobId", -1, Integer.MAX_VALUE);
        return id > 0 ? Long.valueOf(id) : null;
    }

    /** {@code id}, or from 3.3.0 {@code ids[]}. */
    static int id(Value form) {
        return either(form, "ids[]", "id").integer(1, Integer.MAX_VALUE);
    }

    static Numbered.Window window(Value form) {
        return new Numbered.Window(
                either(form, "offset", "start").or(0, offset -> offset.integer(0, Integer.MAX_VALUE)),
                either(form, "pagesize", "length").or(USUAL_PAGE, size ->
                        (int) Math.min(LARGEST_PAGE, size.number(0, Integer.MAX_VALUE))));
    }

    /** The field by its newer name if that is given, and else by its older. */
    static Value either(Value form, String newer, String older) {
        return form.get(newer).isPresent() ? form.get(newer) : form.get(older);
    }
}

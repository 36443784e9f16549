package io.carillon.xxljob.management;

import io.carillon.core.group.ExecutorId;
import io.carillon.core.group.GroupSettings;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import java.util.List;

/** Translates between a group's settings and XXL-JOB's fields for them. */
public final class GroupFields {
    private static final int MAX_LIST = 100_000;

    private GroupFields() {}

    /** Up to 2.1.2 an address has no scheme. */
    public static String address(String text) {
        return ExecutorId.address(text.contains("://") ? text : "http://" + text);
    }

    /** False for what a 2.1.2 executor registers, which has no scheme and could not be sent a run. */
    public static boolean isAddress(String text) {
        try {
            return !ExecutorId.address(text).isEmpty();
        } catch (InvalidInput e) {
            return false;
        }
    }

    /** What XXL-JOB has no field for stays as it was. */
    static GroupSettings settings(Value form, GroupSettings before) {
        Value title = Form.either(form, "name", "title");
        boolean manual = Form.number(form, "addressType", 0, 1) == 1;
        List<String> addresses = manual ? addresses(form.get("addressList")) : List.of();
        if (manual && addresses.isEmpty()) {
            throw form.get("addressList").invalid(Phrase.of("xxljob.addressesRequired"));
        }
        return before.withTitleAndAddresses(title.or("", text -> text.text(200)), addresses);
    }

    static List<String> addresses(Value list) {
        List<String> typed = JobFields.items(list.or("", text -> text.text(MAX_LIST)));
        try {
            return typed.stream().map(GroupFields::address).distinct().toList();
        } catch (InvalidInput e) {
            throw e.under(list.path());
        }
    }
}

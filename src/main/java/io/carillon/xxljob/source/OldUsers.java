package io.carillon.xxljob.source;

import io.carillon.input.Words;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.Imported.Oddity;
import io.carillon.xxljob.management.JobFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the rows of {@code xxl_job_user}. */
final class OldUsers {
    /** The MD5 and SHA-256 of 123456, the password that XXL-JOB ships with. */
    private static final Set<String> STOCK_DIGESTS = Set.of(
            "e10adc3949ba59abbe56e057f20f883e", "8d969eef6ecad3c29a3a629280e686cf0c3f5d5a86aff3ca12020c923adc6c92");

    private static final String NO_PASSWORD = "not carried over, so an administrator has to set one";

    private final Map<Long, String> groups;
    private final Consumer<Oddity> oddities;

    /** {@code groups} gives our name for each of the old ids. */
    OldUsers(Map<Long, String> groups, Consumer<Oddity> oddities) {
        this.groups = groups;
        this.oddities = oddities;
    }

    Imported.User read(OldRow row) {
        boolean administrator = row.number("role") == 1;
        return new Imported.User(
                row.text("username").strip(), digest(row), administrator, administrator ? List.of() : groups(row));
    }

    private @Nullable String digest(OldRow row) {
        String digest = row.text("password").strip().toLowerCase(Locale.ROOT);
        if (STOCK_DIGESTS.contains(digest)) {
            odd(
                    row,
                    "has the stock password 123456",
                    NO_PASSWORD
                            + ". Applications that log in with it as they start, as with xxl-job-auto-register, cannot start until they are given the new one");
            return null;
        }
        if (!digest.matches("\\p{XDigit}{32}|\\p{XDigit}{64}")) {
            odd(row, "its password is stored neither as MD5 nor as SHA-256", NO_PASSWORD);
            return null;
        }
        return digest;
    }

    private List<String> groups(OldRow row) {
        List<String> names = new ArrayList<>();
        for (String id : JobFields.items(row.text("permission"))) {
            String name = id.matches("\\d{1,10}") ? groups.get(Long.valueOf(id)) : null;
            if (name == null) {
                odd(row, "has rights in the group " + Words.quote(id) + ", which does not exist", "left out");
            } else if (!names.contains(name)) {
                names.add(name);
            }
        }
        return names;
    }

    private void odd(OldRow row, String problem, String remedy) {
        oddities.accept(new Oddity("user " + Words.quote(row.text("username")), problem, remedy));
    }
}

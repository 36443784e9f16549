package io.carillon.jobfile;

import io.carillon.platform.http.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a file is to be applied.
 *
 * @param source marks the file's entries; null to mark none
 * @param takeOver whether marks of other sources give way
 */
public record ApplyOrder(
        boolean dryRun, boolean prune, @Nullable String source, boolean takeOver) {
    static final List<String> FIELDS = List.of("dryRun", "prune", "source", "takeOver");

    /** An empty source, as from an unset shell variable, must not pass for none. */
    static ApplyOrder read(Call call) {
        String source = call.context().queryParams().contains("source")
                ? call.query().get("source").line(200)
                : null;
        return new ApplyOrder(call.flag("dryRun"), call.flag("prune"), source, call.flag("takeOver"));
    }

    boolean isForeign(@Nullable String mark) {
        return mark != null && !mark.equals(source);
    }
}

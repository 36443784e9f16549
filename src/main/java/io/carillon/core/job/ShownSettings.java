package io.carillon.core.job;

import io.carillon.protocol.HttpCredentials;
import io.carillon.protocol.KeptCredentials;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a job, flow or step as replies, exports and the audit trail have them: without HTTP credentials. */
public final class ShownSettings {
    private ShownSettings() {}

    public static String param(JobSpec spec) {
        return spec.isFlow() ? HttpCredentials.hideIfCall(spec.param()) : param(spec.action(), spec.param());
    }

    private static String param(Action action, String param) {
        if (action.equals(Action.STOCK_HTTP)) {
            return HttpCredentials.hideInStock(param);
        }
        return action.equals(Action.HTTP) ? HttpCredentials.hide(param) : param;
    }

    /** Refuses a trigger's or task's parameter that has stars for a credential, which only a saved edit can keep. */
    public static void refuseHidden(JobSpec spec, @Nullable String param) {
        if (param != null && isCall(spec, param)) {
            refuseHidden(param);
        }
    }

    public static void refuseHidden(String param) {
        KeptCredentials.keep(param, "");
    }

    /** A flow's parameter may become that of an {@code http} step. */
    private static boolean isCall(JobSpec spec, String param) {
        return Action.isHttpCall(spec.action()) || (spec.isFlow() && HttpCredentials.isCall(param));
    }

    /** A copy. A flow's or step's parameter may reach any handler, so there the parameter's form decides. */
    public static Map<String, Object> of(Map<?, ?> settings) {
        Map<String, Object> shown = new LinkedHashMap<>();
        settings.forEach((field, value) -> shown.put(String.valueOf(field), value));
        if (shown.get("param") instanceof String param) {
            if (shown.get("handler") instanceof String handler) {
                shown.put("param", param(new Action.Handler(handler), param));
            } else if (Stream.of("job", "flow", "steps").anyMatch(shown::containsKey)) {
                shown.put("param", HttpCredentials.hideIfCall(param));
            }
        }
        if (shown.get("steps") instanceof List<?> steps) {
            shown.put(
                    "steps",
                    steps.stream()
                            .map(step -> step instanceof Map<?, ?> fields ? of(fields) : step)
                            .toList());
        }
        return shown;
    }

    /** What an audit line has after an edit. It says so if nothing but hidden values changed in the parameters. */
    public static Map<String, Object> after(Map<?, ?> before, Map<?, ?> after) {
        Map<String, Object> was = of(before);
        Map<String, Object> shown = of(after);
        for (String field : List.of("param", "steps")) {
            Object hidden = shown.get(field);
            if (hidden != null
                    && hidden.equals(was.get(field))
                    && !Objects.equals(before.get(field), after.get(field))) {
                shown.put("credentialsChanged", true);
            }
        }
        return shown;
    }
}

package io.carillon.client.impl;

import io.carillon.client.ApiRequest;
import io.carillon.client.CarillonException;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Finds the paths of jobs and flows that are named {@code group/name}, by a name that only one group has, or by id. */
public final class JobPaths {
    /** A name may pass to another job, so it is looked up again after this long. */
    private static final long TRUSTED_NANOS = TimeUnit.SECONDS.toNanos(10);

    private record Found(String path, long at) {}

    private final NodeCalls calls;
    private final Map<String, Found> found = new ConcurrentHashMap<>();

    public JobPaths(NodeCalls calls) {
        this.calls = calls;
    }

    /** Makes a call about the {@code job} or {@code flow}, once more if it has been deleted and made anew. */
    public Map<String, Object> call(String kind, String reference, Function<String, ApiRequest> request) {
        String key = kind + " " + reference;
        Found known = found.get(key);
        boolean cached = known != null && System.nanoTime() - known.at() < TRUSTED_NANOS;
        String path = known != null && cached ? known.path() : lookUp(key, kind, reference);
        try {
            return calls.call(request.apply(path));
        } catch (CarillonException e) {
            String now = cached && e.status() == 404 && e.field().isEmpty() && !e.isInDoubt()
                    ? lookUp(key, kind, reference)
                    : path;
            if (now.equals(path)) {
                throw e;
            }
            return calls.call(request.apply(now));
        }
    }

    public long id(String kind, String reference) {
        if (reference.matches("\\d{1,18}")) {
            return Long.parseLong(reference);
        }
        int slash = reference.indexOf('/');
        String name = reference.substring(slash + 1);
        // The node takes an empty filter for none.
        if (name.isBlank() || slash == 0) {
            throw refusal(400, "expected a " + kind + " as group/name; got " + Words.quote(reference));
        }
        String query = "s?limit=2&name=" + ApiRequest.escape(name)
                + (slash < 0 ? "" : "&group=" + ApiRequest.escape(reference.substring(0, slash)));
        List<Value> items =
                Value.of(calls.call(ApiRequest.get(kind + query))).get("items").list(2, item -> item);
        if (items.isEmpty()) {
            throw refusal(404, "There is no " + kind + " " + Words.quote(reference));
        }
        if (items.size() > 1) {
            throw refusal(
                    400,
                    "several groups have a " + kind + " " + Words.quote(reference) + "; write its group too, such as "
                            + items.get(0).get("group").raw() + "/" + name + " or "
                            + items.get(1).get("group").raw() + "/" + name);
        }
        return items.get(0).get("id").number(0, Long.MAX_VALUE);
    }

    private String lookUp(String key, String kind, String reference) {
        found.remove(key);
        String path = kind + "s/" + id(kind, reference);
        found.put(key, new Found(path, System.nanoTime()));
        return path;
    }

    private static CarillonException refusal(int status, String message) {
        return new CarillonException(status, "", message, false, null);
    }
}

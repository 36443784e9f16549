package io.carillon.access;

import static io.carillon.testing.ApiClient.json;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A line of {@code route-rights.txt}. */
record RouteRight(String method, String route, String who, int alsoAccepted, String call, String body) {
    /** A request with its objects made. */
    record Request(String method, String path, Object body) {
        ApiReply sendAs(ApiClient client) {
            return client.send(method, path, body);
        }
    }

    static List<RouteRight> all() throws IOException {
        try (InputStream table = RouteRight.class.getResourceAsStream("/route-rights.txt")) {
            return new String(table.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(RouteRight::parse)
                    .toList();
        }
    }

    /** The people of {@link RouteByRoleTest} who may make the call. */
    List<String> allowed() {
        return List.of((switch (who) {
                    case "anyone" -> "anonymous outsider viewer operator editor scripter administrator";
                    case "users" -> "outsider viewer operator editor scripter administrator";
                    case "operators" -> "outsider operator editor scripter administrator";
                    case "editors" -> "outsider editor scripter administrator";
                    case "viewer" -> "viewer operator editor scripter administrator";
                    case "operator" -> "operator editor scripter administrator";
                    case "editor" -> "editor scripter administrator";
                    case "scripter" -> "scripter administrator";
                    case "administrator" -> who;
                    default -> throw new IllegalArgumentException(who);
                })
                .split(" "));
    }

    Request request(Estate estate) {
        String path = call.startsWith("?") ? route + estate.fill(call) : route;
        for (String segment : call.split(" ", -1)) {
            path = path.contains("{") ? path.replaceFirst("\\{\\w+}", estate.fill(segment)) : path;
        }
        if (body.matches("\\[.+]")) {
            return new Request(method, path, List.of(json(estate.fill(body.substring(1, body.length() - 1)))));
        }
        return new Request(
                method, path, body.isEmpty() ? null : body.matches("[\\d-]+|\\[]") ? body : json(estate.fill(body)));
    }

    String endpoint() {
        return method + " " + route;
    }

    @Override
    public String toString() {
        return (endpoint() + " " + call + " for " + who);
    }

    private static RouteRight parse(String line) {
        String[] cells = (line + " | | ").split(" *\\| *", -1);
        String[] route = cells[0].split(" ", 2);
        String[] who = (cells[1] + " = 0").split(" = ", -1);
        return new RouteRight(
                route[0],
                route[1].startsWith("/") ? route[1] : "/api/v1/" + route[1],
                who[0],
                Integer.parseInt(who[1]),
                cells[2],
                cells[3]);
    }
}

package io.carillon.cli.client;

/** How a client command ends. Scripts depend on the codes. */
enum Exit {
    OK(0),
    FAILED(1),
    BAD_INPUT(2),
    UNREACHABLE(3),
    DENIED(4),
    NOT_FOUND(5),
    CONFLICT(6),
    TIMED_OUT(7),
    DRIFT(8);

    final int code;

    Exit(int code) {
        this.code = code;
    }

    static Exit ofStatus(int status) {
        return switch (status) {
            case 400, 413 -> BAD_INPUT;
            case 401, 403 -> DENIED;
            case 404 -> NOT_FOUND;
            case 409, 429 -> CONFLICT;
            case 0, 502, 503, 504 -> UNREACHABLE;
            default -> FAILED;
        };
    }
}

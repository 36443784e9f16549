package io.carillon.client;

import java.util.List;

/** What an apply did, or in a dry run would do. Each change reads like {@code update job billing/settle}. */
public record ApplyResult(
        int created, int updated, int deleted, int unchanged, List<String> changes, List<String> notes) {}

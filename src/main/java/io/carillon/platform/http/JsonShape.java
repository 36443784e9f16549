package io.carillon.platform.http;

import java.util.Map;

/** A value that replies show as its map, and not as its components. */
public interface JsonShape {
    Map<String, Object> toMap();
}

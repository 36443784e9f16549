/**
 * YAML and JSON files as people write them. A scalar stays the text that was typed, every value knows its line, and no
 * refusal quotes a line, which may hold a secret. Size and depth are bounded with aliases expanded.
 */
@NullMarked
package io.carillon.platform.document;

import org.jspecify.annotations.NullMarked;

/** Keeps results until a scheduler has stored them. */
@NullMarked
package io.carillon.executor.impl.report;

import org.jspecify.annotations.NullMarked;

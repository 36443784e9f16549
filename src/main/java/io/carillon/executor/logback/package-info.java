/** Carries what handlers log through SLF4J into their runs' logs, for an application that has Logback. */
@NullMarked
package io.carillon.executor.logback;

import org.jspecify.annotations.NullMarked;

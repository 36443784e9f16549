/** Runs jobs and flows for past dates. */
@NullMarked
package io.carillon.flow.backfill;

import org.jspecify.annotations.NullMarked;

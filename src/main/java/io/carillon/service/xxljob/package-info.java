/**
 * The use cases that only those who come from XXL-JOB need: its numbered pages, and the import. Definitions are imported
 * in one transaction. A job arrives paused, and once it has been cut over or resumed, no later import changes it.
 */
@NullMarked
package io.carillon.service.xxljob;

import org.jspecify.annotations.NullMarked;

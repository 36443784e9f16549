/** The audit trail. */
@NullMarked
package io.carillon.core.audit;

import org.jspecify.annotations.NullMarked;

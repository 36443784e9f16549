/** What a flow is, and how it is saved. */
@NullMarked
package io.carillon.flow.definition;

import org.jspecify.annotations.NullMarked;

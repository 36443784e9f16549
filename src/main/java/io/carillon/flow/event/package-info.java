/** Events: named facts of a group and a business date, which steps wait for. */
@NullMarked
package io.carillon.flow.event;

import org.jspecify.annotations.NullMarked;

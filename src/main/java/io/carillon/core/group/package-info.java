/** Groups and their executors. */
@NullMarked
package io.carillon.core.group;

import org.jspecify.annotations.NullMarked;

/** Groups, their tokens, and the calls of their executors. A token leaves only in the reply that sets it. */
@NullMarked
package io.carillon.service.group;

import org.jspecify.annotations.NullMarked;

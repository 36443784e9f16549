/** Groups, their tokens, and the calls that executors make to a node. */
@NullMarked
package io.carillon.group;

import org.jspecify.annotations.NullMarked;

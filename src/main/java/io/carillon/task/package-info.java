/** Tasks: fires that an application asks for under keys of its own, and can move or cancel until they start. */
@NullMarked
package io.carillon.task;

import org.jspecify.annotations.NullMarked;

/** The inside of the executor, which is not API and changes without notice. */
@NullMarked
package io.carillon.executor.impl;

import org.jspecify.annotations.NullMarked;

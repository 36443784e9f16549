/** Answers schedulers' calls. */
@NullMarked
package io.carillon.executor.impl.http;

import org.jspecify.annotations.NullMarked;

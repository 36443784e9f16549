/** What is special about following a run on a stock XXL-JOB executor. */
@NullMarked
package io.carillon.engine.stock;

import org.jspecify.annotations.NullMarked;

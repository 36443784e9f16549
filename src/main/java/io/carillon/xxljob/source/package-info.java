/**
 * Reads an XXL-JOB database and turns it into a plan that Carillon can store. The source is only ever read, its layout
 * is told by its columns, and whatever cannot be taken as it is leaves an oddity that says what was done instead.
 */
@NullMarked
package io.carillon.xxljob.source;

import org.jspecify.annotations.NullMarked;

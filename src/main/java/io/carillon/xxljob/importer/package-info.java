/** Stores what was read from an XXL-JOB database, and cuts over. */
@NullMarked
package io.carillon.xxljob.importer;

import org.jspecify.annotations.NullMarked;

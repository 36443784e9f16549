/** What XXL-JOB's management endpoints and the importer share. */
@NullMarked
package io.carillon.xxljob;

import org.jspecify.annotations.NullMarked;

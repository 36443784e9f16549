/** Jobs as code: applying and exporting job files. */
@NullMarked
package io.carillon.jobfile;

import org.jspecify.annotations.NullMarked;

/** Starting, reading, stopping and repeating fires and their runs. A run belongs to the group in which it was made. */
@NullMarked
package io.carillon.service.run;

import org.jspecify.annotations.NullMarked;

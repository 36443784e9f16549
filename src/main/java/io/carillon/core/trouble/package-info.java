/** How any feature opens and ends an alert. Telling people of it is the work of {@code io.carillon.alert}. */
@NullMarked
package io.carillon.core.trouble;

import org.jspecify.annotations.NullMarked;

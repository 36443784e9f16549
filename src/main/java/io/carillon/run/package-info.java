/** Reading and stopping fires and runs. */
@NullMarked
package io.carillon.run;

import org.jspecify.annotations.NullMarked;

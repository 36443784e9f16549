/** Resources: their use cases, SQL and routes. The engine hands out their permits, by {@code core.run.PermitStore}. */
@NullMarked
package io.carillon.resource;

import org.jspecify.annotations.NullMarked;

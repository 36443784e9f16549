/** A client of Carillon's API for Java programs. Start at {@link io.carillon.client.CarillonClient}. */
@NullMarked
package io.carillon.client;

import org.jspecify.annotations.NullMarked;

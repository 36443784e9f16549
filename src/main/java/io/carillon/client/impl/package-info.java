/** The client's insides, which are not API. */
@NullMarked
package io.carillon.client.impl;

import org.jspecify.annotations.NullMarked;

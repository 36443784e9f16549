/** Users, sessions and API tokens as they are stored and shown. None of these records holds a secret. */
@NullMarked
package io.carillon.model.access;

import org.jspecify.annotations.NullMarked;

/** Named API tokens, and the administrator's token. */
@NullMarked
package io.carillon.access.token;

import org.jspecify.annotations.NullMarked;

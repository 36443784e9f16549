/** Brings the configured encryption key into use, and keeps the stored secrets sealed with it. */
@NullMarked
package io.carillon.encryption;

import org.jspecify.annotations.NullMarked;

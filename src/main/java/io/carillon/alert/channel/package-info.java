/**
 * Words a message and sends it in each channel's own format.
 *
 * <p>Names, reasons and logs are other people's text: they never become markup, a mention or a header. No failure
 * carries a secret.
 */
@NullMarked
package io.carillon.alert.channel;

import org.jspecify.annotations.NullMarked;

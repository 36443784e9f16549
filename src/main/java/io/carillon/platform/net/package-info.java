/**
 * Every HTTP call that a node makes: to executors and to alert channels.
 *
 * <p>A host is resolved once, checked, and connected to by that address. No redirect is followed, and every reply is
 * bounded in size and time.
 */
@NullMarked
package io.carillon.platform.net;

import org.jspecify.annotations.NullMarked;

/** Use cases of alerts and their channels. A channel's secrets go in, and never come out. */
@NullMarked
package io.carillon.service.alert;

import org.jspecify.annotations.NullMarked;

/** The {@code demo} command and its sample data. */
@NullMarked
package io.carillon.cli.demo;

import org.jspecify.annotations.NullMarked;

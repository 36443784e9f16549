/**
 * What the commands need from the machine: owner-only files, free ports, and a way to refuse a start in one line.
 */
@NullMarked
package io.carillon.cli.host;

import org.jspecify.annotations.NullMarked;

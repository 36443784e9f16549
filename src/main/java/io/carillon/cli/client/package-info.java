/**
 * The commands that talk to a running node. They start fast, so they use the JDK's plain HTTP client and Jackson's
 * streaming parser, and nothing of Vert.x, Netty or logging. What a node sends is printed as text, never as control codes.
 */
@NullMarked
package io.carillon.cli.client;

import org.jspecify.annotations.NullMarked;

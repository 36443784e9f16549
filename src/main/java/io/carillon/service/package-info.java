/**
 * The use cases, shared by every interface. They take and give typed records.
 *
 * <p>Each checks permission against the stored object's group. One that changes something takes a {@link
 * io.carillon.service.Work}, so that several can share a transaction, and writes its audit lines in it.
 */
@NullMarked
package io.carillon.service;

import org.jspecify.annotations.NullMarked;

/**
 * Pools, transactions and statements. SQL itself lives in each feature's store classes, which hold no connection: each
 * call takes the {@link io.carillon.platform.db.Tx} to run in.
 */
@NullMarked
package io.carillon.platform.db;

import org.jspecify.annotations.NullMarked;

/**
 * XXL-JOB's management endpoints, and its words for a job's settings. Everything here is translation: permissions,
 * validation and the audit trail belong to the use cases that it calls.
 */
@NullMarked
package io.carillon.xxljob.management;

import org.jspecify.annotations.NullMarked;

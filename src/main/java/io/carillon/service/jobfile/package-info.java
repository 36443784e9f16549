/**
 * Jobs as code: applying a file of groups, calendars, jobs and flows, and exporting one. An apply is one transaction made
 * of the ordinary use cases, its changes are told from what was stored, and no token is ever shown.
 */
@NullMarked
package io.carillon.service.jobfile;

import org.jspecify.annotations.NullMarked;

/** The installation as a whole: its nodes, the hold on firing, the audit trail and the overview. */
@NullMarked
package io.carillon.service.cluster;

import org.jspecify.annotations.NullMarked;

/** What operators see of the installation and do to it: health, nodes, the hold, the overview and the audit trail. */
@NullMarked
package io.carillon.cluster;

import org.jspecify.annotations.NullMarked;

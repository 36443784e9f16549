/** When the steps of a flow run ran or are likely to, and the alert for a run that is likely to miss its deadline. */
@NullMarked
package io.carillon.flow.timeline;

import org.jspecify.annotations.NullMarked;

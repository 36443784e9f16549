/**
 * What people ask for and are shown: filters, pages, and stored things with their names and state. No view holds a
 * secret, so any of them can be written out as it is.
 */
@NullMarked
package io.carillon.model.view;

import org.jspecify.annotations.NullMarked;

/** Runs the methods of Spring beans as jobs: see {@link io.carillon.spring.CarillonJob}. */
@NullMarked
package io.carillon.spring;

import org.jspecify.annotations.NullMarked;

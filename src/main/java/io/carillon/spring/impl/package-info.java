/** The starter's workings. It uses no Vert.x type, since it runs on the library's relocated copy. */
@NullMarked
package io.carillon.spring.impl;

import org.jspecify.annotations.NullMarked;

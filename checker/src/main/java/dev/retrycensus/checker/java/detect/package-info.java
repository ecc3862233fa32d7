/** Internal: what the detectors share. Each family has a package below this one. */
@NullMarked
package dev.retrycensus.checker.java.detect;

import org.jspecify.annotations.NullMarked;

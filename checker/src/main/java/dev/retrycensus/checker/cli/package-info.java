/** Internal: the command line, one class per command. */
@NullMarked
package dev.retrycensus.checker.cli;

import org.jspecify.annotations.NullMarked;

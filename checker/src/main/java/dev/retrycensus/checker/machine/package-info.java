/**
 * Internal: runs IR forwards, with a heap, frames, a task queue and a virtual clock. What the code
 * does not decide is up to its {@link dev.retrycensus.checker.machine.Driver}.
 */
@NullMarked
package dev.retrycensus.checker.machine;

import org.jspecify.annotations.NullMarked;

/** The Gradle plugin. The names of its tasks and settings are the promise, not these classes. */
@NullMarked
package dev.retrycensus.gradle;

import org.jspecify.annotations.NullMarked;

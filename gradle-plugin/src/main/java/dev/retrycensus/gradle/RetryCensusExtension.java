package dev.retrycensus.gradle;

import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/** The {@code retryCensus} block of a build script. */
public interface RetryCensusExtension {
  /** The tree to read, and the folder that commands run in. The default is the top project's. */
  DirectoryProperty getRoot();

  /** The default is retry-census.json in the root. */
  RegularFileProperty getRegistry();

  /** Parse every file in full. Slower, with the same result. */
  Property<Boolean> getExhaustive();

  /** Also fail on the backlog and on accepted risks. */
  Property<Boolean> getStrict();

  /** Print the findings as warnings, and let the build go on. For a roll-out. */
  Property<Boolean> getWarn();

  /** If false, a build with no registry gets a warning and no check. For shared build logic. */
  Property<Boolean> getRequireRegistry();

  /** Reports for the check to write beside the one in the log, each as FORMAT=FILE. */
  ListProperty<String> getAlso();
}

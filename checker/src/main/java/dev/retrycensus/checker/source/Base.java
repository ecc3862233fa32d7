package dev.retrycensus.checker.source;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a diff starts from. */
public sealed interface Base {
  /** As the user wrote it. */
  String name();

  record Folder(String name, Path path) implements Base {}

  /** {@code isMergeBase} if it is where HEAD branched off the named revision, and not that one. */
  record Commit(String name, String id, boolean isMergeBase) implements Base {}

  /** The revision or folder itself. A folder's name starts at {@code workingDirectory}. */
  static Base exact(String name, Path root, Path workingDirectory) {
    Git git = new Git(root);
    Optional<String> commit = git.isInWorkTree() ? git.commit(name) : Optional.empty();
    Path folder = workingDirectory.resolve(name).normalize();
    if (!name.isEmpty() && Files.isDirectory(folder)) {
      if (commit.isPresent()) {
        throw new SourceException(
            name + ": both a revision and a folder; write " + name + "~0 or ./" + name);
      }
      return new Folder(name, folder);
    }
    return new Commit(name, commit.orElseThrow(() -> unknown(git, name)), false);
  }

  /** As {@link #exact}, without the commits of a revision that the work tree does not have yet. */
  static Base merged(String name, Path root, Path workingDirectory) {
    Base named = exact(name, root, workingDirectory);
    if (!(named instanceof Commit tip)) {
      return named;
    }
    Git git = new Git(root);
    List<String> command = new ArrayList<>(List.of("merge-base", tip.id(), "HEAD"));
    // In the middle of a merge, the work tree already holds the other side's edits.
    git.commit("MERGE_HEAD").ifPresent(command::add);
    String found = git.output(command.toArray(String[]::new)).orElse("").strip();
    if (found.equals(tip.id())) {
      return tip;
    }
    String otherwise = "pass --exact to compare with " + name + " itself";
    if (git.isShallow() && (found.isEmpty() || isCutOff(git, tip.id()))) {
      throw new SourceException(
          name
              + ": this shallow clone has too little history to find the merge base; run `git fetch --unshallow` (`fetch-depth: 0` with actions/checkout, `GIT_DEPTH: 0` in GitLab), or "
              + otherwise);
    }
    if (found.isEmpty()) {
      throw new SourceException(name + ": has no commit in common with HEAD; " + otherwise);
    }
    return new Commit(name, found, true);
  }

  /** Where one side's history ends before it meets the other, a later merge base may be hidden. */
  private static boolean isCutOff(Git git, String tip) {
    return git.output("rev-list", "--max-parents=0", tip + "...HEAD", "--")
        .filter(String::isBlank)
        .isEmpty();
  }

  private static SourceException unknown(Git git, String name) {
    if (name.contains("..") && !name.contains("../")) {
      return new SourceException(
          name + ": give one revision, and no range; `diff` finds where the branch began");
    }
    if (git.output("rev-parse", "--git-dir").isEmpty()) {
      return new SourceException(
          name
              + ": no such folder, and git finds no repository at "
              + git.folder()
              + "; install git, or give a folder that holds the old code");
    }
    return new SourceException(
        name
            + (git.isShallow()
                ? ": no such revision in this shallow clone; run `git fetch --unshallow`, and fetch that branch or commit. With actions/checkout, set `fetch-depth: 0`"
                : ": no such revision or folder; check the spelling, or run `git fetch`"));
  }
}

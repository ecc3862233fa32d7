package dev.retrycensus.checker.source;

import java.util.List;
import java.util.SortedMap;

/**
 * What a run read and what it did not.
 *
 * @param excluded source and config files that {@code scope.exclude} left out
 * @param unread production source files in other languages, by file extension
 * @param links symbolic links, none of which is followed
 * @param usedGit whether git said which files are ignored; if not, every file was walked
 * @param leftOut the folders of tests, build output and other work trees, by name
 */
public record Coverage(
    int javaFiles,
    int configFiles,
    int excluded,
    SortedMap<String, Integer> unread,
    int links,
    boolean usedGit,
    List<LeftOut> leftOut) {

  public Coverage {
    leftOut = List.copyOf(leftOut);
  }

  /** With nothing left out. */
  public Coverage(
      int javaFiles,
      int configFiles,
      int excluded,
      SortedMap<String, Integer> unread,
      int links,
      boolean usedGit) {
    this(javaFiles, configFiles, excluded, unread, links, usedGit, List.of());
  }

  public int filesLeftOutAs(LeftOut.Reason reason) {
    return leftOut.stream()
        .filter(folder -> folder.reason() == reason)
        .mapToInt(LeftOut::files)
        .sum();
  }

  public int otherWorkTrees() {
    return (int)
        leftOut.stream()
            .filter(folder -> folder.reason() == LeftOut.Reason.OTHER_WORK_TREE)
            .count();
  }

  public int unreadFiles() {
    int total = 0;
    for (int count : unread.values()) {
      total += count;
    }
    return total;
  }
}

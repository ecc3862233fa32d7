package dev.retrycensus.checker.source;

import java.util.SortedMap;

/**
 * What a run read and what it did not.
 *
 * @param excluded source and config files that {@code scope.exclude} left out
 * @param unread production source files in other languages, by file extension
 * @param links symbolic links, none of which is followed
 * @param usedGit whether git said which files are ignored; if not, every file was walked
 */
public record Coverage(
    int javaFiles,
    int configFiles,
    int excluded,
    SortedMap<String, Integer> unread,
    int links,
    boolean usedGit) {

  public int unreadFiles() {
    int total = 0;
    for (int count : unread.values()) {
      total += count;
    }
    return total;
  }
}

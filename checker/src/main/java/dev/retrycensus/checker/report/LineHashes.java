package dev.retrycensus.checker.report;

import dev.retrycensus.registry.RegistryException;
import dev.retrycensus.registry.RegistryFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The fingerprint that GitHub's upload works out for each line of a file. It warns of a report that
 * states another.
 *
 * <p>It is a polynomial hash of the 100 characters from the line's start, without spaces and tabs,
 * and the count of that hash so far.
 */
final class LineHashes {
  private static final int WINDOW = 100;
  private static final int BASE = 37;
  private static final char END_OF_FILE = Character.MAX_VALUE;

  private LineHashes() {}

  /** From the first line on; empty if the file cannot be read, so that the upload supplies them. */
  static List<String> of(Path file) {
    try {
      return of(new RegistryFile(file).text());
    } catch (RegistryException unreadable) {
      return List.of();
    }
  }

  static List<String> of(String content) {
    String text =
        content.replaceAll("\r\n?", "\n").replace(" ", "").replace("\t", "") + END_OF_FILE;
    Map<Long, Integer> seen = new HashMap<>();
    List<String> hashes = new ArrayList<>();
    for (int start = 0; start < text.length(); start++) {
      if (start == 0 || text.charAt(start - 1) == '\n') {
        long hash = 0;
        for (int at = start; at < start + WINDOW; at++) {
          hash = hash * BASE + (at < text.length() ? text.charAt(at) : 0);
        }
        hashes.add(Long.toHexString(hash) + ":" + seen.merge(hash, 1, Integer::sum));
      }
    }
    return hashes;
  }
}

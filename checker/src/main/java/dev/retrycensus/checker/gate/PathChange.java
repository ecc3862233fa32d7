package dev.retrycensus.checker.gate;

import java.util.ArrayList;
import java.util.List;

/**
 * How one path became another: the names that were replaced, between those that were kept.
 *
 * @param kept how many names the paths share, at their start and their end
 */
record PathChange(List<String> removed, List<String> added, int kept) {

  static PathChange between(String oldPath, String newPath) {
    List<String> from = names(oldPath);
    List<String> to = names(newPath);
    int shortest = Math.min(from.size(), to.size());
    int tail = 0;
    while (tail < shortest
        && from.get(from.size() - 1 - tail).equals(to.get(to.size() - 1 - tail))) {
      tail++;
    }
    int head = 0;
    while (head + tail < shortest && from.get(head).equals(to.get(head))) {
      head++;
    }
    // A folder that was only inserted needs a neighbour to say where.
    int start = head > 0 && head + tail == from.size() ? head - 1 : head;
    return new PathChange(
        from.subList(start, from.size() - tail), to.subList(start, to.size() - tail), head + tail);
  }

  /** What the same change makes of another path, at each place where it fits. */
  List<String> applyTo(String path) {
    List<String> names = names(path);
    List<String> results = new ArrayList<>();
    for (int at = 0; at + removed.size() <= names.size(); at++) {
      if (names.subList(at, at + removed.size()).equals(removed)) {
        List<String> changed = new ArrayList<>(names.subList(0, at));
        changed.addAll(added);
        changed.addAll(names.subList(at + removed.size(), names.size()));
        results.add(String.join("/", changed));
      }
    }
    return results;
  }

  private static List<String> names(String path) {
    return List.of(path.split("/", -1));
  }
}

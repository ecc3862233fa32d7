package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.checker.facts.SlicePart;
import dev.retrycensus.checker.java.cite.Places;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.Setting;
import dev.retrycensus.checker.source.Settings;
import dev.retrycensus.checker.source.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Internal: finds the line at which a slice differs from its record. There is no old code to look
 * at, only a short digest of each line.
 */
public final class ChangedLines {
  record Place(String path, int line) {}

  private ChangedLines() {}

  /** A line that is new or, failing that, the one that follows a line that is gone. */
  static Optional<Place> first(Map<String, String> recorded, SliceForm now) {
    List<SlicePart> changed =
        now.parts().stream()
            .filter(part -> !part.digest().equals(recorded.get(part.ref())))
            .sorted(
                Comparator.comparing(
                    part -> recorded.getOrDefault(part.ref(), "").startsWith(part.text())))
            .toList();
    for (SlicePart part : changed) {
      List<String> before = marks(recorded.getOrDefault(part.ref(), ""));
      for (SlicePart.Line line : part.lines()) {
        if (!before.remove(line.mark())) {
          return Optional.of(place(part, line));
        }
      }
    }
    for (SlicePart part : changed) {
      List<String> before = marks(recorded.getOrDefault(part.ref(), ""));
      int same =
          (int)
              IntStream.range(0, part.lines().size() - 1)
                  .takeWhile(
                      i -> i < before.size() && before.get(i).equals(part.lines().get(i).mark()))
                  .count();
      if (!part.lines().isEmpty()) {
        return Optional.of(place(part, part.lines().get(same)));
      }
    }
    return Optional.empty();
  }

  /** Whether each recorded member is as it was, whatever another analysis takes into the slice. */
  public static boolean noneIn(Map<String, String> recorded, Site site, Survey survey) {
    SliceForm now = new Recorder(survey).slice(site);
    Workspace workspace = survey.workspace();
    return recorded.entrySet().stream()
        .allMatch(part -> isAsRecorded(Ref.parse(part.getKey()), part.getValue(), now, workspace));
  }

  private static boolean isAsRecorded(Ref ref, String digest, SliceForm now, Workspace workspace) {
    return ref.symbol() == null
        ? hasValues(ref.path(), digest, now, workspace)
        : hasText(ref, digest, workspace);
  }

  /**
   * The record of a whole file has values, as its analysis read them. They show an edit only in a
   * config file that is still read, and that has them neither as written nor as they are read now.
   */
  private static boolean hasValues(String path, String digest, SliceForm now, Workspace workspace) {
    SourceFile file = workspace.tree().find(path).orElse(null);
    if (file == null) {
      return false;
    }
    List<String> values = new ArrayList<>();
    now.parts().stream()
        .filter(part -> part.ref().equals(path))
        .forEach(part -> values.addAll(marks(part.digest())));
    if (values.isEmpty() || !Language.of(path).isConfig()) {
      return true;
    }
    for (Setting setting : Settings.read(path, file.read()).settings()) {
      values.add(Places.markOf(setting.value()));
      values.add(Places.markOf(setting.key() + setting.value()));
    }
    return values.containsAll(marks(digest));
  }

  /** Whether a member's code is the recorded one, token for token. */
  static boolean hasText(Ref ref, String digest, Workspace workspace) {
    String symbol = ref.symbol();
    return symbol != null
        && workspace
            .tree()
            .find(ref.path())
            .filter(file -> digest.startsWith(Places.textOf(workspace.java(file), symbol)))
            .isPresent();
  }

  private static Place place(SlicePart part, SlicePart.Line line) {
    return new Place(Ref.parse(part.ref()).path(), line.number());
  }

  static List<String> marks(String digest) {
    List<String> marks = new ArrayList<>();
    for (int at = SlicePart.TEXT_LENGTH + 1;
        at + SlicePart.MARK_LENGTH <= digest.length();
        at += SlicePart.MARK_LENGTH) {
      marks.add(digest.substring(at, at + SlicePart.MARK_LENGTH));
    }
    return marks;
  }
}

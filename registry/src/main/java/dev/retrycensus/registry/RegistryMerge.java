package dev.retrycensus.registry;

import static dev.retrycensus.registry.Json.Place.NOWHERE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A three-way merge of a registry: entry by entry under {@code sites}, and key by key elsewhere.
 * Half of one review and half of another is nobody's review, so an entry is never split. The merge
 * works on plain JSON, which keeps invalid entries and unknown keys.
 */
public final class RegistryMerge {
  private static final String SITES = "sites";

  public enum Side {
    OURS,
    THEIRS
  }

  /**
   * What the two sides changed differently.
   *
   * @param name an entry's id, or a key such as {@code scope.exclude}
   * @param cause what each side did
   */
  public record Conflict(String name, String cause) {}

  /**
   * The merged registry.
   *
   * @param text in the usual layout; it has our side of a conflict for which none was chosen
   * @param conflicts all of them, whether or not a side was chosen
   * @param fromTheirs how many entries and keys only their side added, changed or deleted
   */
  public record Result(String text, List<Conflict> conflicts, int fromTheirs) {}

  private final Path file;
  private final Set<String> knownLines = new HashSet<>();
  private final Map<String, Json> base;
  private final Map<String, Json> ours;
  private final Map<String, Json> theirs;

  /**
   * Reads the three versions of {@code file}.
   *
   * @param base null if both sides added the file
   * @throws RegistryException if a version is not a JSON object with {@code sites}
   */
  public RegistryMerge(Path file, byte @Nullable [] base, byte[] ours, byte[] theirs) {
    this.file = file;
    this.base = base == null ? Map.of() : read("the base", base);
    this.ours = read("our", ours);
    this.theirs = read("their", theirs);
  }

  public static boolean hasMarkers(String text) {
    return SyntaxErrors.CONFLICT_MARKER.matcher(text).find();
  }

  /**
   * The first line of git's conflicted text that is neither a marker nor in any version, and so was
   * typed since. It counts from 1, and is 0 if there is none.
   */
  public int firstEditedLine(String conflicted) {
    List<String> lines = conflicted.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = bare(lines.get(i));
      if (!line.isEmpty() && !hasMarkers(line) && !knownLines.contains(line)) {
        return i + 1;
      }
    }
    return 0;
  }

  /** Merges, and takes the chosen side of each conflict that {@code choices} names. */
  public Result merge(Map<String, Side> choices) {
    Walk walk = new Walk(choices);
    Map<String, Json> root = walk.members("", base, ours, theirs);
    root.put(SITES, new Json.Obj(new TreeMap<>(membersOf(root.get(SITES))), NOWHERE));
    String text = JsonLayout.document(new Json.Obj(root, NOWHERE));
    return new Result(text, List.copyOf(walk.conflicts), walk.fromTheirs);
  }

  /** Refuses a merged text as {@link RegistryFile#read} would, once it was written. */
  public void requireReadable(Result result) {
    RegistryReader.read(file, result.text().getBytes(UTF_8));
  }

  private Map<String, Json> read(String whose, byte[] bytes) {
    String cause = "it has no \"sites\" object";
    try {
      String text = Decoding.decode(file, bytes);
      text.lines().map(RegistryMerge::bare).forEach(knownLines::add);
      Map<String, Json> root = membersOf(JsonReader.read(file, text));
      if (root.get(SITES) instanceof Json.Obj) {
        return root;
      }
    } catch (RegistryException e) {
      cause = String.valueOf(e.getMessage());
    }
    throw new RegistryException(
        file,
        "resolve the merge by hand, since git's copy of "
            + whose
            + " version cannot be read ("
            + cause
            + ")");
  }

  private static String bare(String line) {
    String stripped = line.strip();
    return stripped.endsWith(",") ? stripped.substring(0, stripped.length() - 1) : stripped;
  }

  private static Map<String, Json> membersOf(@Nullable Json json) {
    return json instanceof Json.Obj object ? object.members() : Map.of();
  }

  /** Equal but for layout and the order of keys. Null stands for an absent value. */
  private static boolean same(@Nullable Json one, @Nullable Json other) {
    if (one instanceof Json.Obj a && other instanceof Json.Obj b) {
      return a.members().size() == b.members().size()
          && a.members().entrySet().stream()
              .allMatch(member -> same(member.getValue(), b.members().get(member.getKey())));
    }
    if (one instanceof Json.Array a && other instanceof Json.Array b) {
      return a.items().size() == b.items().size()
          && IntStream.range(0, a.items().size())
              .allMatch(i -> same(a.items().get(i), b.items().get(i)));
    }
    if (one instanceof Json.Text a && other instanceof Json.Text b) {
      return a.value().equals(b.value());
    }
    if (one instanceof Json.Literal a && other instanceof Json.Literal b) {
      return a.spelling().equals(b.spelling());
    }
    return one == null && other == null;
  }

  /** One pass over the three versions. */
  private static final class Walk {
    private final Map<String, Side> choices;
    private final List<Conflict> conflicts = new ArrayList<>();
    private int fromTheirs;

    Walk(Map<String, Side> choices) {
      this.choices = choices;
    }

    /** {@code prefix} names the object, as {@code scope.} does, and is empty for the root. */
    Map<String, Json> members(
        String prefix, Map<String, Json> base, Map<String, Json> ours, Map<String, Json> theirs) {
      boolean areEntries = prefix.equals(SITES + ".");
      Set<String> keys = new LinkedHashSet<>(ours.keySet());
      keys.addAll(theirs.keySet());
      Map<String, Json> merged = new LinkedHashMap<>();
      for (String key : keys) {
        Json old = base.get(key);
        Json our = ours.get(key);
        Json their = theirs.get(key);
        String name = areEntries ? key : prefix + key;
        Json value =
            !areEntries && our instanceof Json.Obj a && their instanceof Json.Obj b
                ? new Json.Obj(
                    members(name + ".", membersOf(old), a.members(), b.members()), NOWHERE)
                : whole(name, old, our, their);
        if (value != null) {
          merged.put(key, value);
        }
      }
      return merged;
    }

    private @Nullable Json whole(
        String name, @Nullable Json base, @Nullable Json ours, @Nullable Json theirs) {
      if (same(ours, theirs) || same(base, theirs)) {
        return ours;
      }
      if (same(base, ours)) {
        fromTheirs++;
        return theirs;
      }
      conflicts.add(
          new Conflict(name, "ours " + change(base, ours) + ", theirs " + change(base, theirs)));
      return choices.get(name) == Side.THEIRS ? theirs : ours;
    }

    private static String change(@Nullable Json before, @Nullable Json after) {
      if (before == null) {
        return "added";
      }
      return after == null ? "deleted" : "changed";
    }
  }
}

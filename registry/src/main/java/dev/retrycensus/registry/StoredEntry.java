package dev.retrycensus.registry;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An entry as it stands in the file, valid or not. Lines count from 1, and are 0 for an entry that
 * has not been read from a file.
 */
public final class StoredEntry {
  private final String key;
  private final Json json;
  private final @Nullable SiteId id;
  private final @Nullable Entry entry;
  private final List<Problem> problems;
  private final List<Citation> citations;

  /** A well-formed witness, and the line on which it starts. */
  public record Citation(Witness witness, int line) {}

  private StoredEntry(String key, Json json) {
    EntryReader reader = new EntryReader();
    this.key = key;
    this.json = json;
    this.id = SiteId.parse(key).orElse(null);
    this.entry = reader.entry(json);
    this.citations = List.copyOf(reader.citations());
    List<Problem> found = new ArrayList<>(reader.problems());
    if (found.size() > 1) {
      found.sort(Comparator.comparingInt(Problem::line));
    }
    this.problems = List.copyOf(found);
  }

  static StoredEntry read(String key, Json json) {
    return new StoredEntry(key, json);
  }

  /** The key under {@code sites}, as it is spelled there. */
  public String key() {
    return key;
  }

  /** Empty if the key is not shaped like an id. */
  public Optional<SiteId> id() {
    return Optional.ofNullable(id);
  }

  public int line() {
    return json.place().line();
  }

  /** As much of the entry as could be read. Empty if its kind could not. */
  public Optional<Entry> entry() {
    return Optional.ofNullable(entry);
  }

  public boolean is(Kind kind) {
    return entry != null && entry.kind() == kind;
  }

  /** What is wrong with the entry's content, whatever its site may be. */
  public List<Problem> problems() {
    return problems;
  }

  public List<Citation> citations() {
    return citations;
  }

  Json json() {
    return json;
  }

  /** Takes on new content, and keeps the note and the keys that an {@link Entry} cannot hold. */
  StoredEntry replacedBy(Entry replacement) {
    Map<String, Json> members = new LinkedHashMap<>(EntryWriter.toJson(replacement).members());
    if (json instanceof Json.Obj old) {
      old.members()
          .forEach(
              (name, value) -> {
                if (name.equals("note") || !EntryReader.KEYS.contains(name)) {
                  members.putIfAbsent(name, value);
                }
              });
    }
    if ("".equals(replacement.note())) {
      members.remove("note");
    }
    return read(key, new Json.Obj(members, json.place()));
  }

  StoredEntry withWitnesses(UnaryOperator<Witness> change) {
    return read(key, rewrite(json, false, change));
  }

  private static Json rewrite(Json json, boolean isWitness, UnaryOperator<Witness> change) {
    if (json instanceof Json.Array array) {
      return new Json.Array(
          array.items().stream().map(item -> rewrite(item, isWitness, change)).toList(),
          array.place());
    }
    if (isWitness) {
      Witness before = new EntryReader().witness(json);
      Witness after = before == null ? null : change.apply(before);
      return after == null || after.equals(before) ? json : EntryWriter.toJson(after);
    }
    if (json instanceof Json.Obj object) {
      Map<String, Json> members = new LinkedHashMap<>(object.members());
      members.replaceAll((name, value) -> rewrite(value, name.equals("witnesses"), change));
      return new Json.Obj(members, object.place());
    }
    return json;
  }
}

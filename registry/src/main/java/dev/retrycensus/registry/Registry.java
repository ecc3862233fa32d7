package dev.retrycensus.registry;

import static dev.retrycensus.registry.Json.Place.NOWHERE;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The content of a registry file. Immutable; {@link #edit()} makes a changed copy. */
public final class Registry {
  /** The newest version of the file format. A file keeps its version until it is upgraded. */
  public static final int VERSION = 3;

  /** The class-path resource that holds the format's JSON Schema. */
  public static final String SCHEMA_RESOURCE = "/dev/retrycensus/registry/retry-census.schema.json";

  /** The members beside {@code sites}, as they were written. */
  private final Map<String, Json> header;

  private final Scope scope;
  private final RetryLimits limits;
  private final SortedMap<String, StoredEntry> entries;

  Registry(
      Map<String, Json> header,
      Scope scope,
      RetryLimits limits,
      SortedMap<String, StoredEntry> entries) {
    this.header = header;
    this.limits = limits;
    this.scope = scope;
    this.entries = entries;
  }

  public static Registry empty() {
    return new Registry(
        Map.of("version", EntryWriter.scalar(VERSION)),
        Scope.DEFAULT,
        RetryLimits.NONE,
        new TreeMap<>());
  }

  public int version() {
    return header.get("version") instanceof Json.Literal number
        ? Integer.parseInt(number.spelling())
        : VERSION;
  }

  public Scope scope() {
    return scope;
  }

  public RetryLimits limits() {
    return limits;
  }

  /** The line on which the scope starts; 1 if it was not read from a file. */
  public int scopeLine() {
    Json written = header.get("scope");
    return written == null ? 1 : Math.max(1, written.place().line());
  }

  /** Every entry, valid or not, sorted by key. */
  public Collection<StoredEntry> entries() {
    return Collections.unmodifiableCollection(entries.values());
  }

  /** The well-formed witnesses of all entries, each once, in order. */
  public Set<Witness> witnesses() {
    Set<Witness> all = new LinkedHashSet<>();
    for (StoredEntry entry : entries.values()) {
      entry.citations().forEach(citation -> all.add(citation.witness()));
    }
    return all;
  }

  public Optional<StoredEntry> find(SiteId id) {
    return Optional.ofNullable(entries.get(id.toString()));
  }

  public Editor edit() {
    return new Editor(this);
  }

  /** The text of the file. */
  public String toJson() {
    Map<String, Json> sites = new LinkedHashMap<>();
    entries.forEach((key, entry) -> sites.put(key, entry.json()));
    Map<String, Json> root = new LinkedHashMap<>(header);
    root.put("sites", new Json.Obj(sites, NOWHERE));
    return JsonLayout.document(new Json.Obj(root, NOWHERE));
  }

  /** Collects changes. Whatever they do not touch keeps its content, valid or not. */
  public static final class Editor {
    private final Map<String, Json> header;
    private final SortedMap<String, StoredEntry> entries;
    private RetryLimits limits;
    private Scope scope;

    private Editor(Registry original) {
      limits = original.limits;
      header = new LinkedHashMap<>(original.header);
      entries = new TreeMap<>(original.entries);
      scope = original.scope;
    }

    public Editor scope(Scope replacement) {
      if (replacement.families().isEmpty()) {
        throw new IllegalArgumentException("a scope needs at least one family");
      }
      if (!replacement.equals(scope)) {
        scope = replacement;
        header.put("scope", EntryWriter.toJson(replacement));
      }
      return this;
    }

    /**
     * Adds or replaces an entry. Unknown keys of the old entry stay, and so does its note unless
     * the new one has its own; an empty one removes it.
     */
    public Editor put(SiteId id, Entry entry) {
      entries.compute(
          id.toString(),
          (key, old) ->
              old == null
                  ? StoredEntry.read(key, EntryWriter.toJson(entry))
                  : old.replacedBy(entry));
      return this;
    }

    /**
     * Sets the limits that {@code settings} name, each as {@code NAME=VALUE}, and keeps the others.
     *
     * @throws IllegalArgumentException if one is malformed; the message is for the user
     */
    public Editor limits(List<String> settings) {
      if (!settings.isEmpty()) {
        Json written = TypedLimits.appliedTo(header.get("limits"), settings);
        limits = RetryLimits.read(written, new ArrayList<>());
        header.put("limits", written);
      }
      return this;
    }

    /** The families stay, though this version has other defaults. */
    public Editor currentVersion() {
      header.put("version", EntryWriter.scalar(VERSION));
      if (!scope.equals(Scope.DEFAULT)) {
        header.put("scope", EntryWriter.toJson(scope));
      }
      return this;
    }

    public Editor remove(String key) {
      entries.remove(key);
      return this;
    }

    /**
     * Files an entry under another id.
     *
     * @throws IllegalArgumentException if there is no such entry, or the id already has one
     */
    public Editor move(String key, SiteId id) {
      StoredEntry entry = entries.get(key);
      if (entry == null || entries.containsKey(id.toString())) {
        throw new IllegalArgumentException("cannot move " + key + " to " + id);
      }
      entries.remove(key);
      entries.put(id.toString(), StoredEntry.read(id.toString(), entry.json()));
      return this;
    }

    /** Passes every well-formed witness of every entry through {@code change}. */
    public Editor rewriteWitnesses(UnaryOperator<Witness> change) {
      entries.replaceAll((key, entry) -> entry.withWitnesses(change));
      return this;
    }

    public Registry build() {
      return new Registry(new LinkedHashMap<>(header), scope, limits, new TreeMap<>(entries));
    }
  }
}

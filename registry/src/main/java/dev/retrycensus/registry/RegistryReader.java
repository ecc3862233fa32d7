package dev.retrycensus.registry;

import static dev.retrycensus.registry.JsonLayout.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads a whole registry. A fault outside the entries leaves it unclear what is to be checked, so
 * it refuses the file; a fault inside an entry stays with that entry.
 */
final class RegistryReader {
  private static final List<String> KEYS =
      List.of("$schema", "version", "scope", "limits", "sites");
  private static final List<String> SCOPE_KEYS =
      List.of("families", "policies", "sources", "exclude");
  private static final List<String> EXCLUSION_KEYS = List.of("glob", "reason");

  private final List<Problem> problems = new ArrayList<>();

  private RegistryReader() {}

  static Registry read(Path file, byte[] bytes) {
    RegistryReader reader = new RegistryReader();
    Registry registry = reader.registry(JsonReader.read(file, Decoding.decode(file, bytes)));
    if (!reader.problems.isEmpty()) {
      throw new RegistryException(file, reader.problems.get(0));
    }
    return registry;
  }

  private Registry registry(Json root) {
    Map<String, Json> header = new LinkedHashMap<>();
    if (root instanceof Json.Obj object) {
      header.putAll(object.members());
    }
    // First, since a newer version explains any key that this release does not know.
    checkVersion(header.get("version"));
    Fields fields = new Fields(root, "the registry", KEYS, problems);
    fields.require("version", "the registry");
    fields.require("sites", "the registry");
    fields.text("$schema");

    SortedMap<String, StoredEntry> entries = new TreeMap<>();
    if (header.remove("sites") instanceof Json.Obj sites) {
      sites.members().forEach((key, json) -> entries.put(key, StoredEntry.read(key, json)));
    } else {
      fields.reject("sites", "\"sites\" must be an object, in { }, from site ids to entries");
    }
    if (fields.has("limits")
        && header.get("version") instanceof Json.Literal version
        && version.spelling().equals("1")) {
      fields.reject(
          "limits",
          "\"limits\" needs a newer version; take it out, run `retry-census upgrade`, and put it back");
    }
    return new Registry(
        header,
        scope(fields.get("scope"), defaultScope(header.get("version"))),
        RetryLimits.read(fields.get("limits"), problems),
        entries);
  }

  private void checkVersion(@Nullable Json version) {
    String spelling = version instanceof Json.Literal number ? number.spelling() : "";
    if (version == null || spelling.matches("[1-" + Registry.VERSION + "]")) {
      return;
    }
    problems.add(
        version.problem(
            spelling.matches("[1-9][0-9]*")
                ? "version "
                    + spelling
                    + " is newer than this release reads ("
                    + Registry.VERSION
                    + "); upgrade retry-census"
                : "\"version\" must be the number " + Registry.VERSION));
  }

  /** Before version 3, loops were off unless the scope named them. */
  private static Scope defaultScope(@Nullable Json version) {
    return version instanceof Json.Literal number && number.spelling().matches("[12]")
        ? Scope.DEFAULT.withFamilies(EnumSet.complementOf(EnumSet.of(Family.RETRY_LOOP)))
        : Scope.DEFAULT;
  }

  private Scope scope(@Nullable Json json, Scope byDefault) {
    if (json == null) {
      return byDefault;
    }
    Fields fields = new Fields(json, "\"scope\"", SCOPE_KEYS, problems);
    Set<Family> families = byDefault.families();
    if (fields.has("families")) {
      fields.require("families", "\"scope\"");
      families =
          Set.copyOf(
              fields.<Family>list(
                  "families", item -> fields.asLabel(item, "families", Family.class)));
    }
    return new Scope(
        families,
        fields.list("policies", item -> policy(item, fields)),
        fields.list("exclude", this::exclusion),
        fields.list("sources", item -> fields.asText(item, "sources")));
  }

  private @Nullable String policy(Json json, Fields scope) {
    String name = scope.asText(json, "policies");
    if (name != null && !name.matches("[^\\s.#:(),*]+(\\.[^\\s.#:(),*]+){0,30}")) {
      problems.add(json.problem("a policy is named as Type.method, not as " + quote(name)));
    }
    return name;
  }

  private Scope.@Nullable Exclusion exclusion(Json json) {
    Fields fields = new Fields(json, "an exclusion", EXCLUSION_KEYS, problems);
    fields.require("glob", "an exclusion");
    fields.require("reason", "an exclusion");
    String glob = fields.text("glob");
    String reason = fields.text("reason");
    if (glob == null || reason == null) {
      return null;
    }
    String plain = glob.replace('\\', '/').replaceFirst("^\\.?/+", "");
    if (!plain.equals(glob)) {
      fields.reject(
          "glob",
          "a glob is relative to the root and written with /; did you mean " + quote(plain) + "?");
    }
    return new Scope.Exclusion(glob, reason);
  }
}

package dev.retrycensus.checker.witness;

import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.facts.Resolution.Unresolved;
import dev.retrycensus.checker.java.cite.JavaWitnesses;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.registry.Witness;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Looks up witnesses of all three forms: a test, code, and text. */
public final class WitnessResolver {
  private final Workspace workspace;
  private final CitedFiles files;
  private final Map<Witness, Resolution> known = new ConcurrentHashMap<>();

  /** {@code registry} is the file that holds the witnesses, and so cannot be one. */
  public WitnessResolver(Workspace workspace, Path registry) {
    this.workspace = workspace;
    this.files = new CitedFiles(workspace.tree(), registry);
  }

  /** For a few lookups at a time: the workspace keeps the Java file for the next. */
  public Resolution resolve(Witness witness) {
    Resolution earlier = known.get(witness);
    return earlier != null
        ? earlier
        : resolveAll(List.of(witness), workspace::java).values().iterator().next();
  }

  public boolean holds(Witness witness) {
    return resolve(witness) instanceof Resolution.Resolved;
  }

  /**
   * Looks these witnesses up in each Java file that it is shown, on any thread. Whoever has parsed
   * a file for another purpose thus spares it a second parse.
   */
  public Consumer<JavaFile> inPassing(Collection<Witness> witnesses) {
    Map<String, List<Witness>> byPath = new HashMap<>();
    for (Witness witness : witnesses) {
      byPath.computeIfAbsent(Ref.parse(witness.ref()).path(), p -> new ArrayList<>()).add(witness);
    }
    return file -> {
      List<Witness> cited = byPath.get(file.path());
      if (cited != null && files.find(file.path()).isPresent()) {
        JavaWitnesses lookup = new JavaWitnesses(file);
        cited.forEach(witness -> known.put(witness, lookup.resolve(witness)));
      }
    };
  }

  /** Reads each file once, whatever the number of witnesses in it, and then lets go of it. */
  public Map<Witness, Resolution> resolveAll(Collection<Witness> witnesses) {
    return resolveAll(witnesses, workspace::load);
  }

  private Map<Witness, Resolution> resolveAll(
      Collection<Witness> witnesses, Function<SourceFile, JavaFile> loader) {
    Map<String, Set<Witness>> byPath = new TreeMap<>();
    Map<Witness, Resolution> resolutions = new HashMap<>();
    for (Witness witness : witnesses) {
      Resolution earlier = known.get(witness);
      if (earlier == null) {
        byPath.computeIfAbsent(Ref.parse(witness.ref()).path(), p -> new HashSet<>()).add(witness);
      } else {
        resolutions.put(witness, earlier);
      }
    }
    Map<String, SourceFile> found = new TreeMap<>();
    byPath.forEach(
        (path, cited) ->
            files
                .find(path)
                .ifPresentOrElse(
                    file -> found.put(path, file),
                    () -> {
                      Unresolved absence = files.explainAbsence(path);
                      cited.forEach(witness -> resolutions.put(witness, absence));
                    }));
    workspace
        .workers()
        .map(
            List.copyOf(found.values()),
            file -> resolveIn(file, byPath.getOrDefault(file.path(), Set.of()), loader))
        .forEach(resolutions::putAll);
    known.putAll(resolutions);
    return resolutions;
  }

  private static Map<Witness, Resolution> resolveIn(
      SourceFile file, Set<Witness> witnesses, Function<SourceFile, JavaFile> loader) {
    Function<Witness, Resolution> form;
    if (file.language() == Language.JAVA) {
      form = new JavaWitnesses(loader.apply(file))::resolve;
    } else if (file.language().isConfig()) {
      form = new SettingWitnesses(file)::resolve;
    } else {
      form = new LineWitnesses(file)::resolve;
    }
    Map<Witness, Resolution> resolutions = new HashMap<>();
    for (Witness witness : witnesses) {
      resolutions.put(witness, form.apply(witness));
    }
    return resolutions;
  }

  /** The witness with its place, if it resolves. */
  public Optional<Citation> cite(Witness witness) {
    return resolve(witness) instanceof Resolution.Resolved found
        ? Optional.of(new Citation(witness, found.path(), found.line()))
        : Optional.empty();
  }
}

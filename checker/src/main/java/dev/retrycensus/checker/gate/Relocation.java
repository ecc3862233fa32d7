package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.witness.WitnessResolver;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Internal: finds where the code of an unresolved witness went. It follows a witness only from a
 * member or file that is gone, or along with a site, and only to a single place where it resolves:
 * a bound that was deleted must not be replaced by a look-alike from elsewhere.
 */
public final class Relocation {
  private static final Pattern SOURCE_SET = Pattern.compile("^(?:.*/)?src/[^/]+/");

  private final Workspace workspace;
  private final WitnessResolver witnesses;
  private final Map<Ref, List<Ref>> movedMembers = new HashMap<>();
  private final Set<PathChange> pathChanges = new LinkedHashSet<>();
  private final Map<String, Set<Witness>> citedByPath = new HashMap<>();

  /** What the registry names was there at the time of a review, so it is no renamed newcomer. */
  private final Set<Ref> known = new HashSet<>();

  private final Set<String> knownPaths = new HashSet<>();
  private final Map<String, List<String>> successors = new HashMap<>();

  public Relocation(
      Registry registry, Lineage lineage, Workspace workspace, WitnessResolver witnesses) {
    this.workspace = workspace;
    this.witnesses = witnesses;
    lineage.moves().forEach(this::learn);
    for (StoredEntry entry : registry.entries()) {
      entry.id().ifPresent(id -> known.add(Ref.to(id)));
      for (StoredEntry.Citation citation : entry.citations()) {
        Ref ref = Ref.parse(citation.witness().ref());
        known.add(ref);
        citedByPath.computeIfAbsent(ref.path(), path -> new HashSet<>()).add(citation.witness());
      }
    }
    known.forEach(ref -> knownPaths.add(ref.path()));
  }

  private void learn(SiteId from, SiteId to) {
    movedMembers.computeIfAbsent(Ref.to(from), ref -> new ArrayList<>()).add(Ref.to(to));
    if (!from.path().equals(to.path())) {
      pathChanges.add(PathChange.between(from.path(), to.path()));
    }
  }

  /** Each of these witnesses that does not resolve and can be followed, at its new place. */
  public Map<Witness, Witness> follow(Collection<Witness> cited) {
    Map<Witness, Resolution> resolutions = witnesses.resolveAll(cited);
    Set<Witness> lost = new LinkedHashSet<>(cited);
    lost.removeIf(witness -> resolutions.get(witness) instanceof Resolution.Resolved);
    Map<Witness, Witness> found = search(lost, this::alongWithSite);
    lost.removeAll(found.keySet());
    found.putAll(search(lost, this::onItsOwn));
    return found;
  }

  /** All places are tried in one pass, so that a moved tree is read once and not kept. */
  private Map<Witness, Witness> search(Set<Witness> lost, Function<Witness, List<Ref>> places) {
    Map<Witness, List<Witness>> guesses = new LinkedHashMap<>();
    for (Witness old : lost) {
      guesses.put(old, places.apply(old).stream().distinct().map(ref -> ref.cite(old)).toList());
    }
    witnesses.resolveAll(guesses.values().stream().flatMap(List::stream).toList());
    Map<Witness, Witness> found = new LinkedHashMap<>();
    guesses.forEach(
        (old, all) -> {
          List<Witness> holding = all.stream().filter(witnesses::holds).toList();
          if (holding.size() == 1) {
            found.put(old, holding.get(0));
          }
        });
    return found;
  }

  private List<Ref> alongWithSite(Witness witness) {
    return movedMembers.getOrDefault(Ref.parse(witness.ref()), List.of());
  }

  private List<Ref> onItsOwn(Witness witness) {
    Ref ref = Ref.parse(witness.ref());
    Optional<SourceFile> file = workspace.tree().find(ref.path());
    if (file.isPresent()) {
      return renamedMembers(ref, witness, file.get());
    }
    return successors.computeIfAbsent(ref.path(), this::successorsOf).stream()
        .map(path -> inFile(ref, path))
        .toList();
  }

  private List<Ref> renamedMembers(Ref ref, Witness witness, SourceFile file) {
    if (ref.symbol() == null || witness.code() == null) {
      return List.of();
    }
    List<Ref> members =
        workspace.java(file).members().stream()
            .map(member -> new Ref(ref.path(), member.symbol()))
            .toList();
    return members.contains(ref)
        ? List.of()
        : members.stream().filter(member -> !known.contains(member)).toList();
  }

  /** The files that may be a vanished one, by the first of three signs that gives any. */
  private List<String> successorsOf(String path) {
    List<String> likeTheSites =
        pathChanges.stream()
            .flatMap(change -> change.applyTo(path).stream())
            .filter(moved -> workspace.tree().find(moved).isPresent())
            .toList();
    if (!likeTheSites.isEmpty()) {
      return likeTheSites;
    }
    List<String> namesakes =
        newcomers(other -> name(other).equals(name(path)) && inOneSourceSet(path, other));
    if (!namesakes.isEmpty() || !path.endsWith(".java")) {
      return namesakes;
    }
    return newcomers(other -> other.endsWith(".java") && folder(other).equals(folder(path)))
        .stream()
        .filter(other -> holdsEveryWitness(path, other))
        .toList();
  }

  private List<String> newcomers(Predicate<String> test) {
    return workspace.tree().files().stream()
        .map(SourceFile::path)
        .filter(test)
        .filter(path -> !knownPaths.contains(path))
        .toList();
  }

  private boolean holdsEveryWitness(String oldPath, String newPath) {
    return citedByPath.getOrDefault(oldPath, Set.of()).stream()
        .allMatch(
            witness -> witnesses.holds(inFile(Ref.parse(witness.ref()), newPath).cite(witness)));
  }

  /** A class is renamed with its file, and its constructors with it. */
  private static Ref inFile(Ref ref, String path) {
    String symbol = ref.symbol();
    if (symbol == null) {
      return new Ref(path, null);
    }
    String oldType = name(ref.path()).replace(".java", "");
    String newType = name(path).replace(".java", "");
    return new Ref(
        path,
        Stream.of(symbol.split("\\.", -1))
            .map(part -> part.equals(oldType) ? newType : part)
            .collect(Collectors.joining(".")));
  }

  /** Keeps a test's or another module's file from standing in for a deleted one. */
  private static boolean inOneSourceSet(String one, String other) {
    return sourceSet(one).equals(sourceSet(other));
  }

  private static String sourceSet(String path) {
    Matcher set = SOURCE_SET.matcher(path);
    return set.find() ? set.group() : path.substring(0, path.indexOf('/') + 1);
  }

  private static String folder(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  private static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}

package dev.retrycensus.checker.report;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.report.Annotation.Place;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.registry.RegistryException;
import dev.retrycensus.registry.RegistryFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Places a verdict's findings in the repository, where CI systems look for them. */
final class Annotations {
  private final Path root;
  private final List<String> foldersAboveRoot;
  private final Map<String, Integer> occurrences = new HashMap<>();
  private final Map<String, List<String>> registryLines = new HashMap<>();

  private Annotations(Path root) {
    this.root = root;
    this.foldersAboveRoot = fromRepository(root);
  }

  static List<Annotation> of(Verdict verdict, Path root) {
    Annotations annotations = new Annotations(root.toAbsolutePath().normalize());
    List<Annotation> all = new ArrayList<>();
    verdict.findings().forEach(finding -> all.add(annotations.annotate(finding)));
    return all;
  }

  private Annotation annotate(Finding finding) {
    Site site = finding.site();
    if (site != null
        && finding.path().equals(site.path())
        && (finding.type() != Finding.Type.BEHAVIOUR_CHANGED || finding.line() == site.line())) {
      return new Annotation(finding, place(site), null, fingerprint(finding));
    }
    Place atSite = site == null ? null : place(site);
    return new Annotation(finding, registryLine(finding), atSite, fingerprint(finding));
  }

  private Place place(Site site) {
    Site.Extent code = site.extent();
    return new Place(
        inRepository(site.path()), code.line(), code.column(), code.endLine(), code.endColumn());
  }

  private Place registryLine(Finding finding) {
    List<String> lines = registryLines.computeIfAbsent(finding.path(), this::read);
    int number = Math.max(1, finding.line());
    String line = number <= lines.size() ? lines.get(number - 1).stripTrailing() : "";
    int column = line.length() - line.stripLeading().length() + 1;
    return new Place(
        inRepository(finding.path()), number, column, number, Math.max(column, line.length()));
  }

  private List<String> read(String path) {
    try {
      return new RegistryFile(root.resolve(path)).text().lines().toList();
    } catch (RegistryException goneSinceTheCheck) {
      return List.of(); // Only the columns depend on it.
    }
  }

  /** An entry can have several findings of a type, and a repository several roots. */
  private String fingerprint(Finding finding) {
    String identity =
        String.join("\0", String.join("/", foldersAboveRoot), finding.type().label(), finding.id());
    return Digest.of(identity + '\0' + occurrences.merge(identity, 1, Integer::sum));
  }

  /** On strings, since a file's name need not be a {@link Path} in every locale. */
  private String inRepository(String path) {
    Deque<String> names = new ArrayDeque<>(foldersAboveRoot);
    String rest = path;
    while (rest.startsWith("../") && !names.isEmpty()) {
      names.removeLast();
      rest = rest.substring("../".length());
    }
    names.add(rest);
    return String.join("/", names);
  }

  /** Where the paths of annotations start. */
  static Path top(Path root) {
    Path top = root.toAbsolutePath().normalize();
    return top.resolve("../".repeat(fromRepository(top).size())).normalize();
  }

  /** The folders from the top of the work tree down to the root; none outside a work tree. */
  private static List<String> fromRepository(Path root) {
    Deque<String> names = new ArrayDeque<>();
    for (Path folder = root; folder != null; folder = folder.getParent()) {
      if (Files.exists(folder.resolve(".git"))) {
        return List.copyOf(names);
      }
      names.addFirst(String.valueOf(folder.getFileName()));
    }
    return List.of();
  }
}

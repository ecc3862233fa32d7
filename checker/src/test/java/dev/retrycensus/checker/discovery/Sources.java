package dev.retrycensus.checker.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Progress;
import dev.retrycensus.checker.source.Workers;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Scope;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Inline sources for a detector's test. A line says what it holds in a closing comment: {@code //
 * site: pow}, or {@code // aside: jitter} with a rule's name; two of a kind are {@code pow, pow}.
 */
public final class Sources {
  private static final Pattern MARKER = Pattern.compile("(?://|#) (site|aside): ([a-z, -]+)$");

  private final Path root;
  private final Map<String, String> files = new TreeMap<>();
  private Scope scope = Scope.DEFAULT;

  public Sources(Path root) {
    this.root = root;
  }

  /** The members of a class with a name that says nothing. */
  public Sources members(String members) {
    return file("Job.java", "class Job {\n" + members + "}\n");
  }

  public Sources file(String path, String text) {
    files.put(path, text);
    return bytes(path, text.getBytes(UTF_8));
  }

  public Sources bytes(String path, byte[] content) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      Files.write(root.resolve(path), content);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Sources families(Family... families) {
    scope = scope.withFamilies(Set.of(families));
    return this;
  }

  public Sources policies(String... policies) {
    scope = new Scope(scope.families(), List.of(policies), List.of(), List.of());
    return this;
  }

  /** The census, once it is seen to be the same with every file parsed in full. */
  public Census census() {
    Census census = census(false, 2);
    assertThat(census.sites()).as("against --exhaustive").isEqualTo(census(true, 1).sites());
    return census;
  }

  public Census census(boolean exhaustive, int threads) {
    Workers workers = new Workers(threads, Progress.NONE);
    return Discovery.run(
        new Workspace(Workspace.listTree(root, List.of()), workers, exhaustive), scope);
  }

  public List<String> ids() {
    return census().sites().stream().map(site -> site.id().toString()).toList();
  }

  /** Fails on a missing site, on an unmarked one, and on a marked look-alike that is not listed. */
  public void assertAsMarked() {
    List<String> sites =
        census().sites().stream().map(s -> describe(s.path(), s.line(), s.form())).toList();
    assertThat(sites).containsExactlyInAnyOrderElementsOf(marked("site"));
    List<String> setAside =
        census(true, 1).setAside().stream()
            .map(s -> describe(s.path(), s.line(), s.rule()))
            .toList();
    assertThat(marked("aside")).isSubsetOf(setAside);
  }

  private List<String> marked(String kind) {
    List<String> marked = new ArrayList<>();
    files.forEach(
        (path, text) -> {
          List<String> lines = text.lines().toList();
          for (int i = 0; i < lines.size(); i++) {
            Matcher marker = MARKER.matcher(lines.get(i));
            if (marker.find() && marker.group(1).equals(kind)) {
              for (String label : marker.group(2).split(", ", -1)) {
                marked.add(describe(path, i + 1, label));
              }
            }
          }
        });
    return marked;
  }

  private String describe(String path, int line, String label) {
    String code = files.get(path).lines().toList().get(line - 1).strip();
    return path + ":" + line + " " + label + " <" + code + ">";
  }
}

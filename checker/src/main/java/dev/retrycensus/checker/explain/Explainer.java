package dev.retrycensus.checker.explain;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.source.SourceText;
import dev.retrycensus.checker.source.Workspace;
import dev.retrycensus.checker.witness.Resolution;
import dev.retrycensus.checker.witness.WitnessResolver;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.Witness;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Explains the sites of one tree. Not for several threads at once. */
public final class Explainer {
  private static final int LINES_AROUND = 5;
  private static final int MAX_LINES = 30;

  private final Workspace workspace;
  private final WitnessResolver resolver;

  /**
   * Reads nothing yet.
   *
   * @param registryFile where the registry is or would be
   * @param registry {@link Registry#empty()} if there is none yet
   * @param sites every site of the tree
   */
  public Explainer(Workspace workspace, Path registryFile, Registry registry, List<Site> sites) {
    this.workspace = workspace;
    this.resolver = new WitnessResolver(workspace, registryFile);
  }

  public Explanation explain(Site site) {
    return explain(site, Map.of());
  }

  /**
   * {@code assumptions} give operands of the forecast a value, by name, and change nothing else.
   */
  public Explanation explain(Site site, Map<String, String> assumptions) {
    Optional<Witness> own =
        SiteNodes.find(workspace, site)
            .flatMap(SiteNodes::citeAround)
            .filter(witness -> resolver.resolve(witness) instanceof Resolution.Resolved);
    return new Explanation(
        site,
        context(site),
        List.of(),
        Optional.empty(),
        "no counter was found",
        List.of(),
        own,
        Optional.empty(),
        List.of());
  }

  private List<Explanation.Line> context(Site site) {
    SourceText text = workspace.tree().find(site.path()).orElseThrow().read();
    int first =
        Math.max(1, Math.max(site.extent().line(), site.line() - MAX_LINES / 2) - LINES_AROUND);
    int last =
        Math.min(
            text.lineCount(), Math.min(site.extent().endLine() + LINES_AROUND, first + MAX_LINES));
    return IntStream.rangeClosed(first, last)
        .mapToObj(number -> new Explanation.Line(number, text.line(number)))
        .toList();
  }
}

package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.java.cite.CodeWitness;
import dev.retrycensus.checker.java.cite.LineCitation;
import dev.retrycensus.checker.java.cite.NamedConstants;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.registry.Witness;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Spells out a witness that a reviewer gave in short: by a line, by the end of a path, or as {@code
 * Type.member}. What it cannot place it leaves as it is, for the resolver to say why.
 */
final class Shorthand {
  private static final Pattern LINE = Pattern.compile("(?s)(?:(.+):)?(\\d{1,9})");
  private static final Pattern SYMBOL = Pattern.compile("([^./#]+)(?:\\.[^./#]+)*");
  private static final int MOST_LISTED = 5;

  private final Workspace workspace;
  private final Site site;

  Shorthand(Workspace workspace, Site site) {
    this.workspace = workspace;
    this.site = site;
  }

  Witness expand(Witness given) {
    Ref ref = Ref.parse(given.ref());
    if (workspace.tree().find(ref.path()).isPresent()) {
      return completed(given);
    }
    Matcher line = LINE.matcher(given.ref());
    if (line.matches()) {
      String path = line.group(1) == null ? site.path() : line.group(1);
      return atLine(given, path, Integer.parseInt(line.group(2)));
    }
    return file(ref.path())
        .map(file -> new Ref(file.path(), ref.symbol()))
        .or(() -> bySymbol(given.ref()))
        .map(place -> completed(place.cite(given)))
        .orElse(given);
  }

  private Witness atLine(Witness given, String path, int line) {
    SourceFile file =
        file(path).orElseThrow(() -> new NoVerdictException(given.ref() + ": no such file"));
    Optional<Witness> found =
        given.code() == null
            ? LineCitation.at(workspace, file, line)
            : LineCitation.placeOf(workspace, file, line).map(ref -> completed(ref.cite(given)));
    return found.orElseThrow(
        () ->
            new NoVerdictException(
                file.path()
                    + ":"
                    + line
                    + ": nothing to cite there; name the line of a condition, a short statement or"
                    + " a setting"));
  }

  private Optional<Ref> bySymbol(String symbol) {
    Matcher type = SYMBOL.matcher(symbol);
    return type.matches()
        ? file(type.group(1) + ".java").map(file -> new Ref(file.path(), symbol))
        : Optional.empty();
  }

  /** Of several files that the path may mean, the site's own wins, and then its neighbour. */
  private Optional<SourceFile> file(String typed) {
    String end = "/" + typed.replace('\\', '/').replaceFirst("^\\./", "");
    Optional<SourceFile> exact = workspace.tree().find(end.substring(1));
    String folder = site.path().substring(0, site.path().lastIndexOf('/') + 1);
    Optional<SourceFile> near = workspace.tree().find(folder + end.substring(1));
    if (near.isPresent() || exact.isPresent()) {
      return near.or(() -> exact);
    }
    List<SourceFile> found =
        workspace.tree().files().stream()
            .filter(file -> file.role() != SourceFile.Role.BUILD_OUTPUT)
            .filter(file -> file.path().endsWith(end))
            .toList();
    if (found.size() > 1) {
      List<String> paths = found.stream().limit(MOST_LISTED).map(SourceFile::path).toList();
      throw new NoVerdictException(
          typed + ": fits " + found.size() + " files, such as " + String.join(", ", paths));
    }
    return found.stream().findFirst();
  }

  /** A constant without code is its declaration, and code without a count gets today's. */
  private Witness completed(Witness witness) {
    Ref ref = Ref.parse(witness.ref());
    SourceFile file = workspace.tree().find(ref.path()).orElseThrow();
    String symbol = ref.symbol();
    if (file.language() != Language.JAVA || symbol == null) {
      return witness;
    }
    if (witness.code() == null) {
      String name = symbol.substring(symbol.lastIndexOf('.') + 1);
      return NamedConstants.declarationOf(name, witness.ref(), workspace.java(file))
          .orElse(witness);
    }
    int found = CodeWitness.cited(witness, workspace).size();
    return witness.count() == 0 && found > 1
        ? new Witness(witness.ref(), witness.code(), found)
        : witness;
  }
}

package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.checker.java.cite.Places;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.checker.unread.Dialect;
import dev.retrycensus.checker.unread.Token;
import dev.retrycensus.checker.unread.UnreadFile;
import dev.retrycensus.registry.Witness;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The little that is known of a site in Kotlin, Groovy or Scala. */
final class UnreadSites {
  private UnreadSites() {}

  static Findings findings(Construct site) {
    String language = Dialect.of(site.path()).orElseThrow().label();
    return Findings.unknown(
        site.form(), language + " is not read; the function's tokens suggest a retry");
  }

  /** The line that suggests a retry. */
  static Witness ownCode(Workspace workspace, Construct site) {
    UnreadFile file = fileOf(workspace, site);
    return Witness.code(site.path(), file.line(file.at(site.line(), site.column()).sign()));
  }

  static SliceForm form(Workspace workspace, Construct site) {
    UnreadFile file = fileOf(workspace, site);
    List<List<Token>> held = file.held(file.at(site.line(), site.column()).code());
    Places places = new Places();
    held.stream()
        .flatMap(List::stream)
        .collect(
            Collectors.groupingBy(
                Token::line, Collectors.mapping(Token::text, Collectors.joining(" "))))
        .forEach((line, code) -> places.add(site.path(), line, code));
    String digest = Digest.of(held.stream().map(file::spell).collect(Collectors.joining("\n")));
    return new SliceForm(digest, digest, places.parts(), Set.of());
  }

  private static UnreadFile fileOf(Workspace workspace, Construct site) {
    return new UnreadFile(workspace.tree().find(site.path()).orElseThrow());
  }
}

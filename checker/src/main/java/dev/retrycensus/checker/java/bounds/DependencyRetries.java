package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.java.detect.Candidate;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.detect.loop.LoopDetector;
import dev.retrycensus.checker.java.detect.loop.ReentryDetector;
import dev.retrycensus.checker.java.detect.policy.OwnTypes;
import dev.retrycensus.checker.java.detect.policy.PolicyDetector;
import dev.retrycensus.checker.java.detect.policy.PolicyVocabulary;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.SourceFile;
import java.util.List;
import java.util.stream.Stream;

/**
 * The loops and policies in the source of dependencies. They are no sites, but their callers may
 * be.
 */
final class DependencyRetries {
  private DependencyRetries() {}

  static List<Construct> in(Workspace workspace) {
    PolicyVocabulary words = new PolicyVocabulary(new OwnTypes(List.of(), List.of()));
    return workspace
        .workers()
        .map(
            workspace.tree().files(SourceFile.Role.DEPENDENCY, Language.JAVA),
            source -> in(workspace.load(source), words))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private static List<Construct> in(JavaFile file, PolicyVocabulary words) {
    return Stream.of(
            new LoopDetector(file), new ReentryDetector(file), new PolicyDetector(file, words))
        .flatMap(
            detector ->
                file.members().stream()
                    .filter(
                        member ->
                            (file.parsedInFull() || detector.mayMatch(member))
                                && member.syntax().isPresent())
                    .flatMap(member -> detector.detect(member).stream()))
        .filter(Match::isSite)
        .map(match -> Candidate.of(match).construct())
        .toList();
  }
}

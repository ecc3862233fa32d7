package dev.retrycensus.checker.java.cite;

import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds the test methods that name a site's member. */
public final class MentioningTests {

  private MentioningTests() {}

  /**
   * To read every test would take longer than the scan did. So it reads those that share the site's
   * package, or have its type in their file's name.
   */
  public static List<Citation> of(
      Construct site, Workspace workspace, Function<Witness, Optional<Citation>> cite, int most) {
    List<Member> members = SiteNodes.members(workspace, site);
    if (members.isEmpty()) {
      return List.of();
    }
    Member member = members.get(0);
    String type = member.symbol().replaceFirst("\\..*", "");
    String folder = "/" + member.file().packageName().replace('.', '/');
    Predicate<SourceFile> named =
        file -> file.path().substring(file.path().lastIndexOf('/') + 1).contains(type);
    Predicate<SourceFile> beside =
        file -> folder.length() == 1 || file.path().replaceFirst("/[^/]*$", "").endsWith(folder);
    List<SourceFile> files =
        new ArrayList<>(
            workspace.tree().files(SourceFile.Role.TEST, Language.JAVA).stream()
                .filter(named.or(beside))
                .toList());
    files.sort(Comparator.comparing(file -> !named.test(file)));
    List<Citation> tests = new ArrayList<>();
    for (SourceFile file : files) {
      if (tests.size() < most && file.read().toString().contains(type)) {
        workspace.java(file).mentioning(member.name()).stream()
            .filter(test -> test.kind() == Member.Kind.METHOD && mentions(test, member.name()))
            .map(test -> Witness.test(new Ref(file.path(), test.symbol()).toString()))
            .distinct()
            .flatMap(test -> cite.apply(test).stream())
            .limit(most - tests.size())
            .forEach(tests::add);
      }
    }
    return tests;
  }

  private static boolean mentions(Member test, String name) {
    return test.findAll(Expression.class).stream()
        .anyMatch(code -> Calls.calledName(code).equals(name) || Syntax.nameOf(code).equals(name));
  }
}

package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.source.Profiles;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells code for tests that stands in a main source set. What it passes is no figure of production.
 */
final class TestHelpers {
  private static final List<String> LIBRARIES =
      List.of("org.junit", "org.testng", "org.mockito", "org.assertj");
  private static final Pattern PATH =
      Pattern.compile(
          "(^|/)([\\w.-]*-)?(test-?(kit|utils?|support|common|fixtures))/|Test(Utils?|Helpers?|Support|Fixtures?)\\.java$");

  private TestHelpers() {}

  /** All of them, if the site is itself in such code. */
  static List<Point> leftOutOf(List<Point> uses, Subject subject) {
    Tree tree = subject.tree();
    List<Point> kept =
        uses.stream()
            .filter(
                use -> subject.assumptions().path().points().contains(use) || !isHelper(use, tree))
            .toList();
    return kept.size() < uses.size() && isHelper(subject.site().point(), tree) ? uses : kept;
  }

  private static boolean isHelper(Point code, Tree tree) {
    return tree.remember(
        List.of(TestHelpers.class, code.procedure()),
        Boolean.class,
        () -> isHelper(code, tree.program()));
  }

  private static boolean isHelper(Point code, Program program) {
    return PATH.matcher(code.span().path()).find()
        || LIBRARIES.stream().anyMatch(library -> program.refersTo(code.span(), library))
        || Stream.concat(
                code.procedure().annotations().stream(),
                code.procedure().owner().annotations().stream())
            .anyMatch(TestHelpers::isForTests);
  }

  private static boolean isForTests(Declaration.Annotation annotation) {
    return switch (annotation.name()) {
      case "TestConfiguration", "TestComponent" -> true;
      case "Profile", "IfBuildProfile" ->
          annotation.attribute("value").filter(Profiles::isForDevelopment).isPresent();
      default -> false;
    };
  }
}

package dev.retrycensus.proof;

import com.github.javaparser.StaticJavaParser;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.library.Argument;
import dev.retrycensus.checker.library.Call;
import dev.retrycensus.checker.library.Catalogue;
import dev.retrycensus.checker.library.ConfigKeys;
import dev.retrycensus.checker.library.LibraryRule;
import dev.retrycensus.checker.library.PolicySchedule;
import dev.retrycensus.checker.library.PolicyUse;
import dev.retrycensus.checker.library.Versions;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.source.SourceTree;
import dev.retrycensus.checker.words.Units;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The checker's side. A sample holds one policy, so all of its calls are handed over. */
final class Checker {
  private Checker() {}

  static Map<String, Schedule> schedulesByPath(Path root) {
    SourceTree tree = SourceTree.list(root, List.of(), file -> "");
    Configuration configuration = Configuration.of(tree);
    Versions versions = Versions.of(tree);
    Map<String, Schedule> schedules = new HashMap<>();
    for (SourceFile file : tree.files()) {
      String path = file.path();
      if (file.language().isConfig()) {
        int line = ConfigKeys.growing(configuration.settingsOf(path)).get(0).get(0).line();
        schedules.put(
            path, PolicySchedule.ofSetting(configuration, versions, path, line).schedule());
      } else if (path.endsWith(".java")) {
        PolicyUse use = new PolicyUse(calls(file.read().toString()), path, 1);
        schedules.put(path, PolicySchedule.of(use, versions, configuration).schedule());
      }
    }
    return schedules;
  }

  private static List<Call> calls(String source) {
    CompilationUnit unit = StaticJavaParser.parse(source);
    List<Node> nodes = new ArrayList<>(unit.findAll(Node.class, node -> node.getEnd().isPresent()));
    nodes.sort(Comparator.comparing(node -> node.getEnd().orElseThrow()));
    List<Call> calls = new ArrayList<>();
    for (Node node : nodes) {
      if (node instanceof MethodCallExpr call) {
        String scope =
            call.getScope().filter(Expression::isNameExpr).map(Node::toString).orElse("?");
        calls.add(call(source, scope, call.getNameAsString(), call.getArguments()));
      } else if (node instanceof ObjectCreationExpr creation) {
        calls.add(call(source, "", creation.getType().getNameAsString(), creation.getArguments()));
      } else if (node instanceof AnnotationExpr annotation) {
        calls.add(call(source, "", annotation.getNameAsString(), List.of()));
      } else if (node instanceof MemberValuePair pair) {
        calls.add(call("", "", pair.getNameAsString(), List.of(pair.getValue())));
      }
    }
    return calls;
  }

  private static Call call(String source, String scope, String name, List<Expression> arguments) {
    List<LibraryRule> rules =
        Catalogue.rules().stream()
            .filter(rule -> rule.name().equals(name))
            .filter(rule -> rule.qualifier().isEmpty() || rule.qualifier().equals(scope))
            .filter(rule -> rule.packages().stream().anyMatch(source::contains))
            .toList();
    List<Argument> values =
        arguments.stream()
            .map(Node::toString)
            .map(code -> new Argument(code, value(code)))
            .toList();
    return new Call(scope, name, values, rules, 1);
  }

  private static Object value(String code) {
    String last = code.substring(code.lastIndexOf('.') + 1);
    if (code.matches("-?\\d+L?")) {
      return Long.valueOf(code.replace("L", ""));
    } else if (code.matches("-?\\d+\\.\\d+")) {
      return Double.valueOf(code);
    } else if (code.matches("true|false")) {
      return Boolean.valueOf(code);
    } else if (last.equals("MAX_VALUE")) {
      return code.startsWith("Long") ? Long.MAX_VALUE : Integer.MAX_VALUE;
    } else if (code.matches("Duration\\.(ZERO|of\\w+\\(\\d+\\))")) {
      TimeUnit unit = last.startsWith("ofSeconds") ? TimeUnit.SECONDS : TimeUnit.MILLISECONDS;
      return Duration.of(Long.parseLong("0" + last.replaceAll("\\D", "")), unit.toChronoUnit());
    } else if (code.startsWith("\"")) {
      return code.replace("\"", "");
    }
    return Units.isConstant(last) ? Units.ofConstant(last) : last.matches("[A-Z]+") ? last : null;
  }
}

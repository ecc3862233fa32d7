package dev.retrycensus.checker.library;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Setting;
import dev.retrycensus.checker.source.SourceTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Policies for a test, as calls with spaces between them: {@code Retry.backoff(3, 1s) jitter(0.0)}.
 * A word in lower case is an argument whose value is not known.
 */
final class Policies {
  private static final Pattern CALL = Pattern.compile("(?:(\\w+)\\.)?(\\w+)\\(([^)]*)\\)");

  private final Path root;

  Policies(Path root) {
    this.root = root;
  }

  Policies file(String path, String text) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      Files.writeString(root.resolve(path), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  SourceTree tree() {
    return SourceTree.list(root, List.of(), file -> "");
  }

  /**
   * Each call has a line of its own, and the site is the first that can grow, or else the first
   * that a rule names.
   */
  PolicyFacts code(String library, String text) {
    List<Call> calls = new ArrayList<>();
    CALL.matcher(text).results().forEach(one -> calls.add(call(library, one, calls.size() + 1)));
    int own =
        IntStream.range(0, calls.size())
            .boxed()
            .filter(i -> !calls.get(i).rules().isEmpty())
            .min(
                Comparator.comparing(
                    i -> calls.get(i).rules().stream().noneMatch(LibraryRule::grows)))
            .orElseThrow();
    return PolicySchedule.of(new PolicyUse(calls, own, "Job.java", own + 1), context());
  }

  /** For the first site of this application.yml. */
  PolicyFacts keys(String yaml) {
    PolicyContext context = file("application.yml", yaml).context();
    Setting first =
        ConfigKeys.policies(context.configuration().settingsOf("application.yml"))
            .get(0)
            .settings()
            .get(0);
    return PolicySchedule.ofSetting(context, "application.yml", first.line());
  }

  private PolicyContext context() {
    SourceTree tree = tree();
    return new PolicyContext(Versions.of(tree), Configuration.of(tree), words -> false);
  }

  /** First wait, longest wait, attempts, total, jitter; the limits; the cautions. */
  static String summary(PolicyFacts facts) {
    Schedule schedule = facts.schedule();
    List<String> words = new ArrayList<>();
    schedule.figures().forEach(figure -> words.add(word(figure)));
    words.add(schedule.jitter() == null ? "?" : schedule.jitter() ? "jitter" : "plain");
    facts.limits().stream()
        .map(limit -> limit.carrier().label().replace("max-", "+"))
        .distinct()
        .forEach(words::add);
    facts.cautions().forEach(caution -> words.add("!" + caution.kind().label()));
    return String.join(" ", words);
  }

  static String word(Figure figure) {
    if (figure instanceof Figure.Known known) {
      return Long.toString(Math.round(known.value()));
    }
    return figure.isUnknown() ? "?" : "none";
  }

  private static Call call(String library, MatchResult found, int line) {
    String qualifier = found.group(1) == null ? "" : found.group(1);
    List<LibraryRule> rules =
        Catalogue.rules().stream()
            .filter(rule -> rule.library().equals(library) && rule.name().equals(found.group(2)))
            .filter(rule -> rule.qualifier().isEmpty() || rule.qualifier().equals(qualifier))
            .toList();
    List<Argument> arguments =
        Stream.of(found.group(3).split(", ", -1))
            .filter(code -> !code.isEmpty())
            .map(code -> new Argument(code, value(code)))
            .toList();
    return new Call(qualifier, found.group(2), arguments, rules, line, false);
  }

  private static Object value(String code) {
    if (code.matches("-?\\d+")) {
      return Long.valueOf(code);
    } else if (code.matches("-?\\d+\\.\\d+")) {
      return Double.valueOf(code);
    } else if (code.matches("true|false")) {
      return Boolean.valueOf(code);
    } else if (code.matches("[A-Z]*SECONDS|MINUTES")) {
      return TimeUnit.valueOf(code);
    } else if (code.matches("\".*\"|[A-Z]+")) {
      return code.replace("\"", "");
    }
    return code.equals("null")
        ? Argument.NULL
        : Configuration.duration(code, TimeUnit.MILLISECONDS).orElse(null);
  }
}

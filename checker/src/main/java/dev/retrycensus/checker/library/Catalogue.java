package dev.retrycensus.checker.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.library.LibraryRule.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The library APIs of {@code libraries.txt}, whose head describes the format. */
public final class Catalogue {
  private static final List<LibraryRule> RULES = parse(resource("libraries.txt"));

  private Catalogue() {}

  public static List<LibraryRule> rules() {
    return RULES;
  }

  static String resource(String name) {
    try (InputStream in = Catalogue.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<LibraryRule> parse(String text) {
    List<LibraryRule> rules = new ArrayList<>();
    String library = "";
    List<String> packages = List.of();
    String formula = "";
    for (String line : text.split("\n", -1)) {
      if (line.startsWith("library ")) {
        library = line.substring("library ".length());
        packages = List.of();
        formula = "";
      } else if (line.startsWith("formula ")) {
        formula = line.substring("formula ".length());
      } else if (line.startsWith("packages ")) {
        packages = rest(words(line), 1);
      } else if (line.startsWith("  ")) {
        rules.add(rule(library, packages, formula, line));
      } else if (!line.isBlank() && !line.startsWith("#") && !line.startsWith("checked ")) {
        throw malformed(line);
      }
    }
    return List.copyOf(rules);
  }

  private static LibraryRule rule(
      String library, List<String> packages, String formula, String line) {
    String[] clauses = line.split("\\|", -1);
    List<String> head = words(clauses[0]);
    List<String> requires = new ArrayList<>();
    List<String> unless = new ArrayList<>();
    List<String> only = new ArrayList<>();
    int arity = LibraryRule.ANY_ARITY;
    String after = "";
    boolean implied = false;
    boolean takesLambda = false;
    Form form = Form.LIBRARY;
    boolean isPart = false;
    List<String> receivers = new ArrayList<>();
    for (int i = 1; i < clauses.length; i++) {
      List<String> clause = words(clauses[i]);
      switch (clause.get(0)) {
        case "if" -> requires.addAll(rest(clause, 1));
        case "arguments" -> arity = Integer.parseInt(clause.get(1));
        case "after" -> after = clause.get(1);
        case "fixed" -> form = Form.FIXED;
        case "client" -> form = Form.CLIENT;
        case "part" -> isPart = true;
        case "on" -> receivers.addAll(rest(clause, 1));
        case "implied" -> implied = true;
        case "lambda" -> takesLambda = true;
        case "unless" -> unless.addAll(rest(clause, 1));
        case "only" -> only.addAll(rest(clause, 1));
        default -> throw malformed(line);
      }
    }
    Kind kind = Kind.valueOf(head.get(0).toUpperCase(Locale.ROOT));
    return new LibraryRule(
        library,
        packages,
        kind,
        head.get(1),
        requires,
        arity,
        after,
        unless,
        only,
        implied,
        takesLambda,
        formula,
        form,
        isPart,
        receivers);
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split(" ", -1));
  }

  private static List<String> rest(List<String> words, int from) {
    return words.subList(from, words.size());
  }

  private static IllegalArgumentException malformed(String line) {
    return new IllegalArgumentException("libraries.txt: cannot read this line: " + line);
  }
}

package dev.retrycensus.checker.library;

import dev.retrycensus.checker.library.Formula.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The formulas of the catalogue. Each is parsed on demand. */
final class Formulas {
  private static final List<String> FILES =
      List.of(
          "shapes",
          "spring",
          "fault-tolerance",
          "reactive",
          "cloud",
          "clients",
          "http",
          "messaging",
          "platforms");
  private static final Map<String, List<String>> LINES = lines();
  private static final Map<String, Formula> PARSED = new ConcurrentHashMap<>();

  private Formulas() {}

  static Set<String> names() {
    return LINES.keySet();
  }

  static Formula named(String name) {
    return PARSED.computeIfAbsent(name, unparsed -> new Formula(List.copyOf(statements(name))));
  }

  private static List<Statement> statements(String name) {
    List<String> lines = LINES.get(name);
    if (lines == null) {
      throw new IllegalArgumentException("the catalogue has no formula " + name);
    }
    List<Statement> own = new ArrayList<>();
    List<Statement> inherited = new ArrayList<>();
    for (String line : lines) {
      if (line.startsWith("like ")) {
        for (String other : line.substring("like ".length()).split(" ", -1)) {
          inherited.addAll(statements(other));
        }
      } else {
        own.addAll(StatementParser.parse(line));
      }
    }
    own.addAll(inherited);
    return own;
  }

  private static Map<String, List<String>> lines() {
    Map<String, List<String>> formulas = new HashMap<>();
    List<String> open = new ArrayList<>();
    for (String file : FILES) {
      for (String line : Catalogue.resource("formulas/" + file + ".txt").lines().toList()) {
        if (line.startsWith("formula ")) {
          open = new ArrayList<>();
          if (formulas.put(line.substring("formula ".length()), open) != null) {
            throw new IllegalArgumentException("the catalogue repeats " + line);
          }
        } else if (!line.isBlank() && !line.strip().startsWith("#")) {
          open.add(line.strip());
        }
      }
    }
    return Map.copyOf(formulas);
  }
}

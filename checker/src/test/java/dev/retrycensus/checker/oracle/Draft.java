package dev.retrycensus.checker.oracle;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The classes of a program that is being written. */
final class Draft {
  /** The class that holds the retry. */
  static final String SENDER = "Sender";

  private final String name;
  private final Choices choices;
  private final List<String> callers;
  private final boolean movesHelpers;
  private final Map<String, String> headers = new TreeMap<>();
  private final Map<String, Set<String>> members = new TreeMap<>();
  private final Map<String, String> owners = new TreeMap<>();
  private final Map<String, List<String>> preparations = new TreeMap<>();

  Draft(String name, Choices choices, List<String> callers, boolean movesHelpers) {
    this.name = name;
    this.choices = choices;
    this.callers = callers;
    this.movesHelpers = movesHelpers;
  }

  Choices choices() {
    return choices;
  }

  List<String> callers() {
    return callers;
  }

  /** Sets the text before a type's brace, which is otherwise that of a class. */
  void declare(String type, String header) {
    headers.put(type, header);
    add(type);
  }

  /** Adds those members that the type does not have yet. */
  void add(String type, String... texts) {
    Set<String> own = members.computeIfAbsent(type, key -> new LinkedHashSet<>());
    Stream.of(texts).map(String::strip).forEach(own::add);
  }

  /** Says that no other caller uses the type. */
  void reserve(String type, String caller) {
    owners.put(type, caller);
  }

  /** Puts a static method into the sender or into {@code home}, and returns that class. */
  String helper(String home, String method) {
    boolean isInSender = choices.isPlain() || choices.oneIn(2) != movesHelpers;
    String type = isInSender ? SENDER : home;
    add(type, method);
    return type;
  }

  /** The statements with which a caller's entry point begins. */
  List<String> preparation(String caller) {
    return preparations.computeIfAbsent(caller, key -> new ArrayList<>());
  }

  Program program() {
    Map<String, String> files = new TreeMap<>();
    members.forEach((type, texts) -> files.put(type, file(type, String.join("\n\n", texts))));
    return new Program(name, files, callers, choices.traits());
  }

  private String file(String type, String body) {
    String mark = owners.containsKey(type) ? Program.mark(List.of(owners.get(type))) + "\n" : "";
    String header = headers.getOrDefault(type, "class " + type);
    String unqualified = body.replaceAll("\\b" + type + "\\.(?=\\w+\\()", "");
    return mark + JavaText.file(name, header + " {\n" + unqualified + "\n}");
  }
}

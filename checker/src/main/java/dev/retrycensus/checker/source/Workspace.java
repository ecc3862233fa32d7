package dev.retrycensus.checker.source;

import dev.retrycensus.checker.source.SourceFile.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * One run's view of a tree. It remembers each Java file's vocabulary, so that a name can be
 * followed into other files, but keeps only those files that were asked for by {@link #java}.
 */
public final class Workspace {
  private final SourceTree tree;
  private final Workers workers;
  private final boolean exhaustive;
  private final Map<String, List<String>> vocabularies = new ConcurrentHashMap<>();
  private final Map<String, JavaFile> kept = new ConcurrentHashMap<>();

  /**
   * Reads nothing yet.
   *
   * @param exhaustive whether to parse every file in full instead of trusting the index
   */
  public Workspace(SourceTree tree, Workers workers, boolean exhaustive) {
    this.tree = tree;
    this.workers = workers;
    this.exhaustive = exhaustive;
  }

  public SourceTree tree() {
    return tree;
  }

  public Workers workers() {
    return workers;
  }

  public boolean exhaustive() {
    return exhaustive;
  }

  /** The file, read once and kept along with whatever gets parsed in it. */
  public JavaFile java(SourceFile file) {
    return kept.computeIfAbsent(file.path(), path -> load(file));
  }

  /** The file, read anew and not kept: for passes over the whole tree. */
  public JavaFile load(SourceFile file) {
    JavaFile java =
        exhaustive
            ? JavaFile.parseInFull(file.path(), file.read())
            : JavaFile.index(file.path(), file.read());
    vocabularies.put(file.path(), List.copyOf(java.tokens().vocabulary()));
    return java;
  }

  /** The Java files of one role that have such a word in their {@link Tokens#vocabulary}. */
  public List<SourceFile> mentioning(Role role, Predicate<String> word) {
    List<SourceFile> files = tree.files(role, Language.JAVA);
    List<Boolean> answers = workers.map(files, file -> anyMatch(vocabularyOf(file), word));
    List<SourceFile> found = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      if (answers.get(i)) {
        found.add(files.get(i));
      }
    }
    return found;
  }

  private List<String> vocabularyOf(SourceFile file) {
    List<String> known = vocabularies.get(file.path());
    if (known == null) {
      known = List.copyOf(Lexer.lex(file.read()).vocabulary());
      vocabularies.put(file.path(), known);
    }
    return known;
  }

  private static boolean anyMatch(List<String> vocabulary, Predicate<String> word) {
    for (int i = 0; i < vocabulary.size(); i++) {
      if (word.test(vocabulary.get(i))) {
        return true;
      }
    }
    return false;
  }
}

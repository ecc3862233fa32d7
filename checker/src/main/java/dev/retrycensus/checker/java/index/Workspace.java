package dev.retrycensus.checker.java.index;

import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.source.SourceFile.Role;
import dev.retrycensus.checker.source.SourceTree;
import dev.retrycensus.checker.source.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One run's view of a tree. It remembers each Java file's vocabulary, so that a name can be
 * followed into other files, but keeps only those files that were asked for by {@link #java}.
 */
public final class Workspace {
  /** Measured on Kafka, with all that the analysis hangs on a node. */
  private static final int BYTES_OF_A_NODE = 900;

  private static final int BYTES_OF_A_TOKEN = 40;

  private final SourceTree tree;

  private final Workers workers;
  private final boolean exhaustive;

  private final Users users = new Users(this);
  private final AtomicReference<@Nullable WordIndex> index;
  private final Map<String, int[]> vocabularies;
  private final Map<Object, Boolean> verdicts;
  private final Map<String, JavaFile> kept = new ConcurrentHashMap<>();
  private final AtomicLong keptBytes = new AtomicLong();
  private final Views views = new Views(this);
  private int generation;
  private @Nullable List<SourceFile> unread;

  /**
   * Reads nothing yet.
   *
   * @param exhaustive whether to parse every file in full instead of trusting the index
   */
  public Workspace(SourceTree tree, Workers workers, boolean exhaustive) {
    this(
        tree,
        workers,
        exhaustive,
        new ConcurrentHashMap<>(),
        new ConcurrentHashMap<>(),
        new AtomicReference<>());
  }

  private Workspace(
      SourceTree tree,
      Workers workers,
      boolean exhaustive,
      Map<String, int[]> vocabularies,
      Map<Object, Boolean> verdicts,
      AtomicReference<@Nullable WordIndex> index) {
    this.verdicts = verdicts;
    this.index = index;
    this.vocabularies = vocabularies;
    this.tree = tree;
    this.workers = workers;
    this.exhaustive = exhaustive;
  }

  /** A view for another thread. It shares no syntax tree with this one. */
  Workspace forAnotherThread() {
    return new Workspace(tree, workers, exhaustive, vocabularies, verdicts, index);
  }

  public Views views() {
    return views;
  }

  /**
   * Forgets the files that it keeps if they fill its share of the heap, and says whether it did. No
   * answer depends on that. A node from before must not be compared with one from after.
   */
  public boolean makeRoom() {
    if (keptBytes.get() < Views.room(workers)) {
      return false;
    }
    kept.clear();
    keptBytes.set(0);
    generation++;
    return true;
  }

  /** How often it has forgotten its files. */
  public int generation() {
    return generation;
  }

  void noteParsed(int nodes) {
    keptBytes.addAndGet((long) nodes * BYTES_OF_A_NODE);
  }

  /** Answers of yes or no, which spare the other threads the parsing that they took. */
  public Map<Object, Boolean> verdicts() {
    return verdicts;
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
    return kept.computeIfAbsent(file.path(), path -> keep(load(file)));
  }

  private JavaFile keep(JavaFile file) {
    keptBytes.addAndGet((long) file.tokens().size() * BYTES_OF_A_TOKEN);
    return file.keptBy(this);
  }

  /** The file, read anew and not kept: for passes over the whole tree. */
  public JavaFile load(SourceFile file) {
    JavaFile java =
        exhaustive
            ? JavaFile.parseInFull(file.path(), file.read())
            : JavaFile.index(file.path(), file.read());
    vocabularies.put(file.path(), WordIndex.wordsOf(java));
    return java;
  }

  /** The Java files of one role that have one of these names, and now and then one more. */
  public List<SourceFile> mentioning(Role role, Set<String> names) {
    List<SourceFile> files = tree.files(role, Language.JAVA);
    int[] wanted = names.stream().mapToInt(String::hashCode).sorted().toArray();
    List<Boolean> answers = workers.map(files, file -> anyMatch(vocabularyOf(file), wanted));
    List<SourceFile> found = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      if (answers.get(i)) {
        found.add(files.get(i));
      }
    }
    return found;
  }

  /** The first production file in another language of the JVM that has all these names. */
  public synchronized Optional<SourceFile> unreadNaming(List<String> names) {
    if (unread == null) {
      List<SourceFile> files =
          tree.files(Role.PRODUCTION, Language.UNREAD).stream()
              .filter(file -> Language.callsJava(file.path()))
              .toList();
      workers.map(files, this::vocabularyOf);
      unread = files;
    }
    return unread.stream()
        .filter(
            file ->
                names.stream()
                    .allMatch(name -> anyMatch(vocabularyOf(file), new int[] {name.hashCode()})))
        .findFirst();
  }

  private int[] vocabularyOf(SourceFile file) {
    int[] known = vocabularies.get(file.path());
    if (known == null) {
      known =
          Language.of(file.path()) == Language.JAVA
              ? WordIndex.wordsOf(JavaFile.index(file.path(), file.read()))
              : Lexer.lex(file.read()).vocabulary().hashes();
      vocabularies.put(file.path(), known);
    }
    return known;
  }

  private static boolean anyMatch(int[] vocabulary, int[] sorted) {
    for (int hash : vocabulary) {
      if (Arrays.binarySearch(sorted, hash) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Lists {@code root}. Production files that match one of the globs are marked as excluded. */
  public static SourceTree listTree(Path root, List<String> excludeGlobs) {
    return SourceTree.list(
        root, excludeGlobs, file -> JavaFile.index(file.path(), file.read()).packageName());
  }

  /**
   * The production files that are named after a type, those nearest to {@code user} first.
   *
   * @param packageName rules out most files of other packages; empty for any
   */
  public List<JavaFile> declaringType(String type, String packageName, JavaFile user) {
    BitSet files = index().declaring(type);
    index().keepSeeing(packageName, files);
    return index().files(files).stream()
        .sorted(
            Comparator.comparingInt(
                file ->
                    -Arrays.mismatch((file.path() + "/").toCharArray(), user.path().toCharArray())))
        .map(this::java)
        .toList();
  }

  /** Whether a production file is named after the type. */
  public boolean declares(String type) {
    return !index().declaring(type).isEmpty();
  }

  public Users users() {
    return users;
  }

  WordIndex index() {
    synchronized (index) {
      WordIndex built = index.get();
      if (built == null) {
        built = new WordIndex(tree.program(), this::vocabularyOf);
        index.set(built);
      }
      return built;
    }
  }
}

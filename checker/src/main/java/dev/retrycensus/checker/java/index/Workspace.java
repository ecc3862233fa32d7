package dev.retrycensus.checker.java.index;

import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.source.SourceFile.Role;
import dev.retrycensus.checker.source.SourceTree;
import dev.retrycensus.checker.source.Workers;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run's view of a tree. It remembers each Java file's vocabulary, so that a name can be
 * followed into other files, but keeps only those files that were asked for by {@link #java}.
 */
public final class Workspace {
  /** Measured on Kafka, with all that the analysis hangs on a node. */
  private static final int BYTES_OF_A_NODE = 700;

  private static final int BYTES_OF_A_TOKEN = 40;

  private final SourceTree tree;

  private final Workers workers;
  private final boolean exhaustive;

  private final Users users = new Users(this);
  private final AtomicReference<@Nullable WordIndex> index;
  private final Map<String, int[]> vocabularies;
  private final Map<Object, Object> answers;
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
      Map<Object, Object> answers,
      AtomicReference<@Nullable WordIndex> index) {
    this.answers = answers;
    this.index = index;
    this.vocabularies = vocabularies;
    this.tree = tree;
    this.workers = workers;
    this.exhaustive = exhaustive;
  }

  /** A view for another thread. It shares no syntax tree with this one. */
  Workspace forAnotherThread() {
    return new Workspace(tree, workers, exhaustive, vocabularies, answers, index);
  }

  public Views views() {
    return views;
  }

  /**
   * Forgets the files that it keeps if they fill its share of the heap, and says whether it did. No
   * answer depends on that. A node from before must not be compared with one from after.
   */
  public boolean makeRoom() {
    if (keptBytes.get() < views.room()) {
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

  /**
   * The answer to a question about the tree, worked out once for equal questions. All views share
   * it and none forgets it, so both have to be plain data.
   */
  @SuppressWarnings("unchecked") // A question has one type of answer.
  public <T> T remember(Object question, Supplier<T> work) {
    T answer = (T) answers.get(question);
    if (answer == null) {
      answer = work.get();
      answers.put(question, answer);
    }
    return answer;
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

  /** The production files in Java that have one of these names, and now and then one more. */
  public List<SourceFile> mentioning(Set<String> names) {
    BitSet having = new BitSet();
    names.forEach(name -> having.or(index().having(name)));
    return index().files(having).stream().filter(file -> file.role() == Role.PRODUCTION).toList();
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
        .filter(file -> names.stream().allMatch(name -> has(vocabularyOf(file), name.hashCode())))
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

  private static boolean has(int[] vocabulary, int word) {
    for (int hash : vocabulary) {
      if (hash == word) {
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
   * The production file that is named after a top-level type; of several, that nearest to {@code
   * user}.
   */
  public Optional<JavaFile> declaringType(String packageName, String type, JavaFile user) {
    for (SourceFile copy : index().declaring(packageName, type, user.path())) {
      if (java(copy).packageName().equals(packageName)) {
        return Optional.of(java(copy));
      }
    }
    return Optional.empty();
  }

  /** Whether a production file is named after the type. */
  public boolean declares(String type) {
    return index().declares(type);
  }

  public Users users() {
    return users;
  }

  WordIndex index() {
    synchronized (index) {
      WordIndex built = index.get();
      if (built == null) {
        List<SourceFile> files = tree.program();
        workers.map(
            files.stream().filter(file -> !vocabularies.containsKey(file.path())).toList(),
            this::vocabularyOf);
        built = new WordIndex(files, files.stream().map(this::vocabularyOf).toList());
        index.set(built);
      }
      return built;
    }
  }
}

package dev.retrycensus.checker.java.index;

import dev.retrycensus.checker.source.Limits;
import dev.retrycensus.checker.source.SourceException;
import dev.retrycensus.checker.source.SourceText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Java file as the lexer indexed it: its imports, tokens and members. */
public final class JavaFile {
  private final String path;
  private final Tokens tokens;
  private final List<Import> imports = new ArrayList<>();
  private List<Member> members = new ArrayList<>();
  private String packageName = "";
  private boolean parsedInFull;
  private @Nullable Workspace workspace;
  private final Map<Object, Object> remembered = new ConcurrentHashMap<>();

  /** Some files, and whether they are all that were asked for. To know that, none is read. */
  public record InSight(Function<Predicate<String>, List<JavaFile>> reading, boolean complete) {
    public static InSight only(JavaFile... files) {
      return new InSight(
          path -> Stream.of(files).filter(file -> path.test(file.path)).toList(), true);
    }

    public List<JavaFile> files() {
      return files(any -> true);
    }

    /** Those whose path passes the test. */
    public List<JavaFile> files(Predicate<String> path) {
      return reading.apply(path);
    }
  }

  private @Nullable Map<String, List<Member>> byName;
  private @Nullable NamePositions namePositions;

  private JavaFile(String path, Tokens tokens) {
    this.path = path;
    this.tokens = tokens;
  }

  /** Indexes the text and parses nothing yet. */
  public static JavaFile index(String path, SourceText text) {
    Tokens tokens = Lexer.lex(text, Limits.FILE_TOKENS + 1);
    if (tokens.size() > Limits.FILE_TOKENS) {
      throw SourceException.pastLimit(path, "has over " + Limits.FILE_TOKENS + " tokens");
    }
    JavaFile file = new JavaFile(path, tokens);
    file.packageName = new Outliner(file, file.imports, file.members).outline();
    return file;
  }

  /**
   * Takes the members from one parse of the whole file, so that nothing rests on the index. Where
   * JavaParser cannot read the file as a whole, the indexed members remain.
   */
  public static JavaFile parseInFull(String path, SourceText text) {
    JavaFile file = index(path, text);
    Optional<List<Member>> parsed = WholeFileParser.membersOf(file);
    file.members = parsed.orElse(file.members);
    file.parsedInFull = parsed.isPresent();
    return file;
  }

  public String path() {
    return path;
  }

  /** The text, with Unicode escapes translated. */
  public SourceText text() {
    return tokens.source();
  }

  public Tokens tokens() {
    return tokens;
  }

  public boolean parsedInFull() {
    return parsedInFull;
  }

  /** Empty for the unnamed package. */
  public String packageName() {
    return packageName;
  }

  public List<Import> imports() {
    return imports;
  }

  /**
   * Whether the file lives in, imports from or spells out this package or one below it. A prefix,
   * as shading adds, makes no difference.
   */
  public boolean refersTo(String libraryPackage) {
    if (("." + packageName + ".").contains("." + libraryPackage + ".")) {
      return true;
    }
    String[] parts = libraryPackage.split("\\.", -1);
    if (!Arrays.stream(parts).allMatch(tokens.vocabulary()::contains)) {
      return false;
    }
    for (int at = 0; at < tokens.size(); at++) {
      int part = 0;
      while (part < parts.length
          && tokens.is(at + 2 * part, parts[part])
          && tokens.is(at + 2 * part + 1, ".")) {
        part++;
      }
      if (part == parts.length) {
        return true;
      }
    }
    return false;
  }

  /** In source order, those of nested types included. */
  public List<Member> members() {
    return members;
  }

  /** The members with this simple name, in any type of the file. */
  public synchronized List<Member> declaring(String name) {
    if (byName == null) {
      byName = new HashMap<>();
      for (Member member : members) {
        for (String own : member.names()) {
          byName.computeIfAbsent(own, key -> new ArrayList<>(1)).add(member);
        }
      }
    }
    return byName.getOrDefault(name, List.of());
  }

  /** As {@link #declaring(String)}, of one kind. */
  public List<Member> declaring(Member.Kind kind, String name) {
    List<Member> found = new ArrayList<>();
    for (Member member : declaring(name)) {
      if (member.kind() == kind) {
        found.add(member);
      }
    }
    return found;
  }

  /** Every member in which the name occurs; in a file parsed in full, every member. */
  public List<Member> mentioning(String name) {
    return mentioning(name, token -> true);
  }

  /** As {@link #mentioning(String)}, where the name's token passes a test. */
  public List<Member> mentioning(String name, IntPredicate atToken) {
    if (parsedInFull) {
      return members;
    }
    Set<Member> found = new LinkedHashSet<>();
    forEachMention(
        name,
        (member, token) -> {
          if (atToken.test(token)) {
            found.add(member);
          }
        });
    return List.copyOf(found);
  }

  /** Hands over each token of an indexed member that is this name, in source order. */
  public void forEachMention(String name, ObjIntConsumer<Member> action) {
    NamePositions index = namePositions();
    for (int at = index.first(name); at != Tokens.NONE; at = index.after(at)) {
      Member holder = lastBeginningBy(at);
      if (holder != null && at < holder.to()) {
        action.accept(holder, at);
      }
    }
  }

  private synchronized NamePositions namePositions() {
    if (namePositions == null) {
      namePositions = new NamePositions(tokens);
    }
    return namePositions;
  }

  private @Nullable Member lastBeginningBy(int token) {
    int low = 0;
    int high = members.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (members.get(middle).from() <= token) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? null : members.get(low - 1);
  }

  /** Empty for a file that was read on its own, and sees no other. */
  public Optional<Workspace> workspace() {
    return Optional.ofNullable(workspace);
  }

  JavaFile keptBy(Workspace keeper) {
    workspace = keeper;
    return this;
  }

  /**
   * This file, then the others that may use a member by this name.
   *
   * @param owners members of the types that have it; none where the name is of a type of this file
   */
  public InSight inSight(String name, List<Member> owners) {
    return inSight(name, owners, Users.MOST);
  }

  /** The same, of at most so many files. */
  public InSight inSight(String name, List<Member> owners, int most) {
    return workspace == null ? InSight.only(this) : workspace.users().of(name, owners, this, most);
  }

  /** Whether another module declares the same class. */
  public boolean hasCopies() {
    return workspace != null && workspace.index().hasCopies(path, packageName);
  }

  /** This file, then the others that may extend or implement one of its types. */
  public InSight extending(String type) {
    return workspace == null ? InSight.only(this) : workspace.users().extending(type, this);
  }

  /** The answer to a question about this file, worked out once for equal questions. */
  @SuppressWarnings("unchecked") // A question has one type of answer.
  public <T> T remember(Object question, Supplier<T> work) {
    T answer = (T) remembered.get(question);
    if (answer == null) {
      answer = work.get();
      remembered.put(question, answer);
    }
    return answer;
  }
}

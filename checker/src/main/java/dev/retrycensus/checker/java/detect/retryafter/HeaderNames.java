package dev.retrycensus.checker.java.detect.retryafter;

import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.java.detect.retryafter.HeaderConstant.Reference;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Knows which literals and constants name the Retry-After header, across the whole tree. */
public final class HeaderNames {

  private static final WordQuestion MENTION = new WordQuestion(HeaderWords::mentionsRetryAfter);

  private final Map<String, List<HeaderConstant>> declared = new HashMap<>();

  public HeaderNames(List<HeaderConstant> constants) {
    for (HeaderConstant constant : constants) {
      declared.computeIfAbsent(constant.name(), name -> new ArrayList<>()).add(constant);
    }
  }

  /** A file without this has a site only if it has one of the {@link #constantNames}. */
  public static boolean isMentionedIn(JavaFile file) {
    return file.tokens().vocabulary().any(MENTION);
  }

  public Set<String> constantNames() {
    return declared.keySet();
  }

  /** Whether a name or a string literal can have to do with the header. */
  boolean mayName(String word) {
    if (!HeaderWords.mentionsRetryAfter(word)) {
      return declared.containsKey(word);
    }
    return word.startsWith("\"")
        || Names.isUpperCase(word)
        || declared.containsKey(word)
        || TypedAccessors.isAccessor(word);
  }

  /** Whether a name or a field access refers to a constant that holds the header's name. */
  boolean isNamedBy(Expression reference) {
    String name = Syntax.nameOf(reference);
    Variable variable = mayName(name) ? Program.variable(reference).orElse(null) : null;
    if (variable == null || !variable.outlivesCall()) {
      return false;
    }
    return holdsHeader(reference(reference, variable), new HashSet<>());
  }

  static Reference reference(Expression mention, Variable variable) {
    if (variable.kind() == Variable.Kind.FIELD) {
      return new Reference(variable.home().type().name(), variable.name());
    }
    // The owner that an import on demand suggests is only a guess.
    boolean shown =
        mention.isFieldAccessExpr()
            || Member.of(mention).file().imports().stream()
                .anyMatch(imported -> imported.last().equals(variable.name()));
    return new Reference(shown ? Calls.ownerName(mention) : "", variable.name());
  }

  private boolean holdsHeader(Reference constant, Set<Reference> seen) {
    if (!seen.add(constant)) {
      return false;
    }
    List<HeaderConstant> namesakes = declared.getOrDefault(constant.name(), List.of());
    List<HeaderConstant> candidates =
        namesakes.stream()
            .filter(other -> constant.type().isEmpty() || other.type().equals(constant.type()))
            .toList();
    if (candidates.isEmpty()) {
      // No such type declares it: it is a library's constant, or one that the type inherits.
      return HeaderWords.isLibraryConstant(constant.name())
          || (HeaderWords.mentionsRetryAfter(constant.name()) && anyHolds(namesakes, seen));
    }
    return anyHolds(candidates, seen);
  }

  private boolean anyHolds(List<HeaderConstant> constants, Set<Reference> seen) {
    for (HeaderConstant constant : constants) {
      Reference copied = constant.copied();
      if (constant.isHeader() || (copied != null && holdsHeader(copied, seen))) {
        return true;
      }
    }
    return false;
  }
}

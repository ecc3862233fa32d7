package dev.retrycensus.checker.java.detect.retryafter;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import dev.retrycensus.checker.java.detect.retryafter.HeaderConstant.Reference;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Import;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.words.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Knows which literals and constants name the Retry-After header, across the whole tree. */
public final class HeaderNames {
  /** The header, and vendors' variants such as {@code x-ms-retry-after-ms}. */
  static final String SPELLING = "(x-([a-z0-9]+-)*)?retry-after(-ms)?";

  private static final Pattern HEADER = Pattern.compile("(?i)" + SPELLING);

  /**
   * As libraries call it: {@code RETRY_AFTER}, {@code X_MS_RETRY_AFTER_MS}, {@code H_RETRY_AFTER}.
   */
  private static final Pattern LIBRARY_CONSTANT =
      Pattern.compile(
          "((HTTP_)?HEADER_|HDR_|H_|X_(MS_)?)?RETRY_AFTER(_MS)?(_HEADER)?(_STRING|_NAME|_LC|_KEY)?");

  private static final WordQuestion MENTION = new WordQuestion(HeaderNames::mentionsRetryAfter);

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
    if (!mentionsRetryAfter(word)) {
      return declared.containsKey(word);
    }
    return word.startsWith("\"")
        || Names.isUpperCase(word)
        || declared.containsKey(word)
        || TypedAccessors.isAccessor(word);
  }

  static boolean isHeader(String text) {
    return HEADER.matcher(text).matches();
  }

  /** Any spelling of the two words. It runs on every word of the tree, so it allocates nothing. */
  static boolean mentionsRetryAfter(String word) {
    for (int i = 0; i + 10 <= word.length(); i++) {
      if ((word.charAt(i + 4) | 0x20) == 'y'
          && word.regionMatches(true, i, "retry", 0, 5)
          && (word.regionMatches(true, i + 5, "after", 0, 5)
              || word.regionMatches(true, i + 6, "after", 0, 5))) {
        return true;
      }
    }
    return false;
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
    return new Reference(ownerOf(mention, variable), variable.name());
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
      // A library's, or else inherited by the type that qualifies it.
      return LIBRARY_CONSTANT.matcher(constant.name()).matches()
          || (mentionsRetryAfter(constant.name()) && anyHolds(namesakes, seen));
    }
    return anyHolds(candidates, seen);
  }

  /** The type that declares the constant; empty where the file does not show it. */
  private static String ownerOf(Expression reference, Variable variable) {
    if (variable.kind() == Variable.Kind.FIELD) {
      return variable.declaration().map(field -> Member.of(field).type().name()).orElse("");
    }
    if (reference instanceof FieldAccessExpr access) {
      return Syntax.isTypeName(access.getScope()) ? Syntax.nameOf(access.getScope()) : "";
    }
    for (Import imported : Member.of(reference).file().imports()) {
      if (imported.isStatic() && imported.last().equals(variable.name())) {
        return new Import(imported.qualifier(), false).last();
      }
    }
    return "";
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

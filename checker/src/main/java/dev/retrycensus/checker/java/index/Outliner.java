package dev.retrycensus.checker.java.index;

import dev.retrycensus.checker.java.index.Member.Kind;
import dev.retrycensus.checker.source.Limits;
import dev.retrycensus.checker.source.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file's tokens into members by their brackets alone. Every token past the imports lands in
 * some member, so that text which is no Java cannot hide a site.
 */
final class Outliner {
  /** None of these can stand in a field's initializer, or after a method's parameters. */
  private static final Set<String> MEMBER_OPENERS =
      Set.of("public", "protected", "private", "static", "void");

  private final JavaFile file;
  private final Tokens tokens;
  private final Extents extents;
  private final List<Import> imports;
  private final List<Member> members;
  private String packageName = "";

  Outliner(JavaFile file, List<Import> imports, List<Member> members) {
    this.file = file;
    this.tokens = file.tokens();
    this.extents = new Extents(tokens);
    this.imports = imports;
    this.members = members;
  }

  /** Fills the lists that it was given, and returns the package's name. */
  String outline() {
    String name = file.path().substring(file.path().lastIndexOf('/') + 1).replace(".java", "");
    if (!name.equals("module-info")) {
      TypeOutline implicit =
          new TypeOutline(name.replace('#', '_'), TypeOutline.Kind.IMPLICIT, List.of(), null);
      body(0, tokens.size(), implicit, 0);
    }
    return packageName;
  }

  private void body(int from, int to, TypeOutline owner, int depth) {
    if (depth > Limits.NESTING) {
      throw SourceException.pastLimit(file.path(), "types nest over " + Limits.NESTING + " deep");
    }
    int at = owner.kind() == TypeOutline.Kind.ENUM ? enumConstants(from, to, owner) : from;
    while (at < to) {
      at = tokens.is(at, ";") || tokens.is(at, "}") ? at + 1 : member(at, to, owner, depth);
    }
  }

  private int enumConstants(int from, int to, TypeOutline owner) {
    int at = from;
    while (at < to && !tokens.is(at, ";")) {
      int start = at;
      int name = afterAnnotations(at, to);
      while (at < to && !tokens.is(at, ",") && !tokens.is(at, ";")) {
        at = extents.after(at, start, to);
      }
      if (at > start) {
        add(owner, Kind.ENUM_CONSTANT, List.of(nameAt(name)), start, at);
      }
      at += tokens.is(at, ",") ? 1 : 0;
    }
    return at;
  }

  private int member(int start, int to, TypeOutline owner, int depth) {
    int at = afterAnnotations(start, to);
    if (depth == 0 && (tokens.is(at, "import") || tokens.is(at, "package"))) {
      return directive(at, to);
    }
    while (at < to) {
      TypeOutline.Kind declared = typeDeclaredAt(at);
      if (declared != null) {
        return type(start, at + (tokens.is(at, "@") ? 2 : 1), to, declared, owner, depth);
      }
      if (tokens.is(at, "(")) {
        String name = nameAt(at - 1);
        Kind kind = name.equals(owner.name()) ? Kind.CONSTRUCTOR : Kind.METHOD;
        return add(owner, kind, List.of(name), start, end(start, at, to, true));
      }
      if (tokens.is(at, "{")) {
        boolean compact = tokens.is(at - 1, owner.name());
        Kind kind = compact ? Kind.CONSTRUCTOR : Kind.INITIALIZER;
        List<String> name = List.of(compact ? owner.name() : "<init>");
        return add(owner, kind, name, start, extents.after(at, start, to));
      }
      if (tokens.is(at, "=") || tokens.is(at, ";")) {
        break;
      }
      at = Math.max(at + 1, afterAnnotations(at, to));
    }
    int end = end(start, at, to, false);
    return add(owner, Kind.FIELD, declarators(start, end), start, end);
  }

  private int end(int start, int from, int to, boolean hasBody) {
    boolean bodyEndsIt = hasBody;
    int at = from;
    while (at < to && !tokens.is(at, ";")) {
      if (MEMBER_OPENERS.contains(tokens.text(at)) && !tokens.is(at + 1, ".")) {
        return at;
      }
      bodyEndsIt &= !tokens.is(at, "default");
      if ((bodyEndsIt && tokens.is(at, "{")) || extents.isUnclosed(at, start, to)) {
        return extents.after(at, start, to);
      }
      at = extents.after(at, start, to);
    }
    return Math.min(at + 1, to);
  }

  private List<String> declarators(int start, int end) {
    List<String> names = new ArrayList<>(1);
    boolean expectingName = true;
    int angles = 0;
    for (int at = start; at < end; at = extents.after(at, start, end)) {
      if (names.isEmpty()) {
        angles += tokens.is(at, "<") ? 1 : tokens.is(at, ">") ? -1 : 0;
      }
      int next = at + 1;
      while (tokens.is(next, "[") && tokens.is(next + 1, "]")) {
        next += 2;
      }
      boolean closed = tokens.is(next, "=") || tokens.is(next, ",") || tokens.is(next, ";");
      if (expectingName && angles == 0 && closed && tokens.isName(at)) {
        names.add(tokens.text(at));
      }
      expectingName = names.isEmpty() || tokens.is(at, ",");
    }
    return names.isEmpty() ? List.of("<unknown>") : names;
  }

  private TypeOutline.@Nullable Kind typeDeclaredAt(int at) {
    if (!tokens.isName(at + 1) || tokens.is(at - 1, ".")) {
      return null;
    }
    return switch (tokens.text(at)) {
      case "class" -> TypeOutline.Kind.CLASS;
      case "interface" -> TypeOutline.Kind.INTERFACE;
      case "enum" -> TypeOutline.Kind.ENUM;
      case "@" -> tokens.is(at + 1, "interface") ? TypeOutline.Kind.ANNOTATION : null;
      case "record" ->
          tokens.is(at + 2, "(") || tokens.is(at + 2, "<") ? TypeOutline.Kind.RECORD : null;
      default -> null;
    };
  }

  private int type(
      int start, int name, int to, TypeOutline.Kind kind, TypeOutline owner, int depth) {
    List<String> supertypes = new ArrayList<>();
    boolean inSupertypes = false;
    int angles = 0;
    int open = name + 1;
    for (; open < to && !tokens.is(open, "{"); open = extents.after(open, start, to)) {
      angles += tokens.is(open, "<") ? 1 : tokens.is(open, ">") ? -1 : 0;
      if (angles > 0 || !tokens.isName(open) || tokens.is(open - 1, "@")) {
        continue;
      }
      switch (tokens.text(open)) {
        case "extends", "implements" -> inSupertypes = true;
        case "permits" -> inSupertypes = false;
        default -> {
          if (inSupertypes && !tokens.is(open + 1, ".")) {
            supertypes.add(tokens.text(open));
          }
        }
      }
    }
    TypeOutline type = new TypeOutline(nameAt(name), kind, supertypes, depth == 0 ? null : owner);
    add(type, Kind.HEADER, List.of(type.name()), start, Math.min(open, to));
    if (open >= to) {
      return to;
    }
    int end = extents.after(open, start, to);
    body(open + 1, extents.closesAt(end - 1, start) ? end - 1 : end, type, depth + 1);
    return end;
  }

  private int directive(int keyword, int to) {
    boolean isStatic = tokens.is(keyword + 1, "static");
    StringBuilder name = new StringBuilder(64);
    int at = keyword + (isStatic ? 2 : 1);
    // The line bounds it too, so that a lost semicolon or a template's hole costs nothing else.
    while (at < to && !tokens.is(at, ";")) {
      if (tokens.isName(at)
          && name.length() > 0
          && !tokens.is(at - 1, ".")
          && tokens.opensLine(at)) {
        break;
      }
      name.append(tokens.text(at++));
    }
    if (tokens.is(keyword, "package")) {
      packageName = name.toString();
    } else {
      imports.add(new Import(name.toString(), isStatic));
    }
    return at;
  }

  private int afterAnnotations(int from, int to) {
    int at = from;
    while (at < to && tokens.is(at, "@") && !tokens.is(at + 1, "interface")) {
      at += 2;
      while (tokens.is(at, ".")) {
        at += 2;
      }
      at = at < to && tokens.is(at, "(") ? extents.after(at, from, to) : at;
    }
    return Math.min(at, to);
  }

  private String nameAt(int index) {
    return tokens.isName(index) ? tokens.text(index) : "<unknown>";
  }

  private int add(TypeOutline owner, Kind kind, List<String> names, int from, int to) {
    if (members.size() == Limits.MEMBERS) {
      throw SourceException.pastLimit(file.path(), "has over " + Limits.MEMBERS + " members");
    }
    members.add(new Member(file, owner, kind, names, from, to));
    return to;
  }
}

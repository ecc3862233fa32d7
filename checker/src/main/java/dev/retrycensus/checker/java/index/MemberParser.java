package dev.retrycensus.checker.java.index;

import com.github.javaparser.JavaToken;
import com.github.javaparser.Range;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.EnumDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import dev.retrycensus.checker.source.Limits;
import dev.retrycensus.checker.source.SourceException;
import java.util.List;
import java.util.Optional;

/** Parses one member inside a stand-in type, then moves it to where it stands in its file. */
final class MemberParser {
  private MemberParser() {}

  static Optional<BodyDeclaration<?>> parse(Member member) {
    refusePastLimits(member);
    if (member.tooSlowToParse().isPresent()) {
      return Optional.empty();
    }
    boolean header = member.kind() == Member.Kind.HEADER;
    MemberText excerpt = new MemberText(opening(member), member, header ? "{}}" : "}");
    Optional<BodyDeclaration<?>> declaration =
        Parsers.parse(excerpt.text()).flatMap(MemberParser::only);
    declaration.ifPresent(found -> move(found, excerpt));
    return declaration;
  }

  private static void refusePastLimits(Member member) {
    String place = member.file().path();
    if (member.to() - member.from() > Limits.MEMBER_TOKENS) {
      throw SourceException.pastLimit(
          place, member.symbol() + " has over " + Limits.MEMBER_TOKENS + " tokens");
    }
    if (Parsers.nesting(member.file().tokens(), member.from(), member.to()) > Limits.NESTING) {
      throw SourceException.pastLimit(
          place, "brackets in " + member.symbol() + " nest over " + Limits.NESTING + " deep");
    }
  }

  private static String opening(Member member) {
    if (member.kind() == Member.Kind.ENUM_CONSTANT) {
      return "enum E {";
    }
    if (member.kind() == Member.Kind.HEADER) {
      return "class C {";
    }
    return switch (member.type().kind()) {
      case RECORD -> "record R() {";
      case ANNOTATION -> "@interface A {";
      case INTERFACE -> "interface I {";
      case CLASS, ENUM, IMPLICIT -> "class C {";
    };
  }

  private static Optional<BodyDeclaration<?>> only(CompilationUnit unit) {
    TypeDeclaration<?> standIn = unit.getType(0);
    List<? extends BodyDeclaration<?>> declarations =
        standIn instanceof EnumDeclaration constants
            ? constants.getEntries()
            : standIn.getMembers();
    boolean single = unit.getTypes().size() == 1 && declarations.size() == 1;
    return single ? Optional.of(declarations.get(0)) : Optional.empty();
  }

  /**
   * Ranges would be a quarter of the heap. So a node shares that of its parent where it can, and of
   * the tokens only operators and brackets have one, since no node begins there.
   */
  private static void move(Node declaration, MemberText excerpt) {
    Range parsed = null;
    Range moved = null;
    for (Node node : Code.descendants(declaration)) {
      Range own = node.getRange().orElse(null);
      if (own != null) {
        moved = own.equals(parsed) ? moved : excerpt.inFile(own);
        parsed = own;
        node.setRange(moved);
      }
    }
    for (JavaToken token : declaration.getTokenRange().orElseThrow()) {
      boolean isAnchor = token.getCategory().isOperator() || token.getText().equals("[");
      token.setRange(isAnchor ? excerpt.inFile(token.getRange().orElseThrow()) : null);
    }
  }
}

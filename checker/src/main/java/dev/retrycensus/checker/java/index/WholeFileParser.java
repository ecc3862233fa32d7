package dev.retrycensus.checker.java.index;

import com.github.javaparser.ast.body.AnnotationMemberDeclaration;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.CompactConstructorDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.EnumDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.nodeTypes.NodeWithExtends;
import com.github.javaparser.ast.nodeTypes.NodeWithImplements;
import dev.retrycensus.checker.java.index.Member.Kind;
import dev.retrycensus.checker.source.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes a file's members from JavaParser alone: the reference that the index is held to. */
final class WholeFileParser {
  private final JavaFile file;
  private final List<Member> members = new ArrayList<>();

  private WholeFileParser(JavaFile file) {
    this.file = file;
  }

  static Optional<List<Member>> membersOf(JavaFile file) {
    Tokens tokens = file.tokens();
    // JavaParser gives a compact source file's class a name of its own making.
    boolean compact =
        file.members().stream().anyMatch(m -> m.type().kind() == TypeOutline.Kind.IMPLICIT);
    if (compact
        || tokens.size() > Limits.MEMBER_TOKENS
        || Parsers.tooSlow(tokens, 0, tokens.size()).isPresent()
        || Parsers.nesting(tokens, 0, tokens.size()) > Limits.NESTING) {
      return Optional.empty();
    }
    return Parsers.parse(file.text().toString())
        .map(
            unit -> {
              WholeFileParser parser = new WholeFileParser(file);
              List.copyOf(unit.getTypes()).forEach(type -> parser.addType(type, null));
              return parser.members;
            });
  }

  private void addType(TypeDeclaration<?> declaration, @Nullable TypeOutline outer) {
    List<String> supertypes = new ArrayList<>();
    if (declaration instanceof NodeWithExtends<?> subtype) {
      subtype.getExtendedTypes().forEach(type -> supertypes.add(type.getNameAsString()));
    }
    if (declaration instanceof NodeWithImplements<?> subtype) {
      subtype.getImplementedTypes().forEach(type -> supertypes.add(type.getNameAsString()));
    }
    TypeOutline type =
        new TypeOutline(declaration.getNameAsString(), kindOf(declaration), supertypes, outer);
    List<BodyDeclaration<?>> body = new ArrayList<>();
    if (declaration instanceof EnumDeclaration constants) {
      body.addAll(constants.getEntries());
      constants.getEntries().clear();
    }
    body.addAll(declaration.getMembers());
    declaration.getMembers().clear();
    add(type, Kind.HEADER, List.of(type.name()), declaration);
    body.forEach(member -> addMember(type, member));
  }

  private void addMember(TypeOutline type, BodyDeclaration<?> member) {
    if (member instanceof TypeDeclaration<?> nested) {
      addType(nested, type);
    } else if (member instanceof FieldDeclaration field) {
      List<String> names =
          field.getVariables().stream().map(VariableDeclarator::getNameAsString).toList();
      add(type, Kind.FIELD, names, member);
    } else if (member instanceof MethodDeclaration method) {
      add(type, Kind.METHOD, List.of(method.getNameAsString()), member);
    } else if (member instanceof AnnotationMemberDeclaration element) {
      add(type, Kind.METHOD, List.of(element.getNameAsString()), member);
    } else if (member instanceof EnumConstantDeclaration constant) {
      add(type, Kind.ENUM_CONSTANT, List.of(constant.getNameAsString()), member);
    } else if (member instanceof ConstructorDeclaration
        || member instanceof CompactConstructorDeclaration) {
      add(type, Kind.CONSTRUCTOR, List.of(type.name()), member);
    } else {
      add(type, Kind.INITIALIZER, List.of("<init>"), member);
    }
  }

  private void add(TypeOutline type, Kind kind, List<String> names, BodyDeclaration<?> syntax) {
    Member member = new Member(file, type, kind, names, 0, file.tokens().size());
    member.adopt(syntax);
    members.add(member);
  }

  private static TypeOutline.Kind kindOf(TypeDeclaration<?> declaration) {
    if (declaration instanceof ClassOrInterfaceDeclaration type) {
      return type.isInterface() ? TypeOutline.Kind.INTERFACE : TypeOutline.Kind.CLASS;
    }
    if (declaration.isEnumDeclaration()) {
      return TypeOutline.Kind.ENUM;
    }
    return declaration.isRecordDeclaration()
        ? TypeOutline.Kind.RECORD
        : TypeOutline.Kind.ANNOTATION;
  }
}

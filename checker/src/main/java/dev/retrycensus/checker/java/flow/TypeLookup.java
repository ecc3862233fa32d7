package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.NodeList;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.TypeExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithType;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.Type;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Import;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.words.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the declaration of a type, and the type of an expression. */
final class TypeLookup {
  /** Ends a cycle of supertypes, which the parser accepts. */
  private static final int MAX_RELATIVES = 32;

  private static final Memo<Expression, Optional<TypeName>> TYPE =
      new Memo<>(TypeLookup::declaredType);

  private TypeLookup() {}

  static Optional<TypeName> typeOf(Expression expression) {
    return TYPE.of(expression, Optional.empty());
  }

  static List<Member> ancestry(TypeName type) {
    List<Member> headers = new ArrayList<>(header(type).stream().toList());
    for (int i = 0; i < headers.size() && i < MAX_RELATIVES; i++) {
      Member header = headers.get(i);
      for (String supertype : header.type().supertypes()) {
        supertype(header, supertype)
            .filter(found -> !headers.contains(found))
            .ifPresent(headers::add);
      }
    }
    return headers;
  }

  /** The outline has only {@code Listener} of {@code Bus.Listener}; the declaration has it all. */
  static Optional<Member> supertype(Member below, String name) {
    Stream<TypeName> qualified =
        Stream.of(below)
            .filter(header -> isQualifiedIn(header, name))
            .flatMap(header -> header.syntax().stream())
            .flatMap(declaration -> declaration.getChildNodes().stream())
            .flatMap(
                child ->
                    child instanceof ClassOrInterfaceType written
                            && written.getNameAsString().equals(name)
                        ? Stream.of(TypeName.of(written))
                        : Stream.empty());
    return Stream.concat(Stream.of(new TypeName(name, below.file())), qualified)
        .flatMap(type -> header(type).stream())
        .filter(found -> !Code.isSame(found.type(), below.type()))
        .findFirst();
  }

  private static boolean isQualifiedIn(Member header, String name) {
    Tokens tokens = header.file().tokens();
    return IntStream.range(header.from() + 1, header.to())
        .anyMatch(at -> tokens.is(at - 1, ".") && tokens.is(at, name));
  }

  static List<Member> subtypes(Member top) {
    List<Member> family = new ArrayList<>(List.of(top));
    for (int i = 0; i < family.size() && i < MAX_RELATIVES; i++) {
      String name = family.get(i).name();
      for (JavaFile file : family.get(i).file().extending(name).files()) {
        for (Member member : file.members()) {
          if (member.kind() == Member.Kind.HEADER
              && member.type().supertypes().contains(name)
              && !family.contains(member)
              && TypeName.declaring(member).ancestry().contains(top)) {
            family.add(member);
          }
        }
      }
    }
    return family.subList(1, family.size());
  }

  /** The types whose members a bare name may mean: the enclosing ones, then static imports. */
  static List<TypeName> inScope(Node use, String name) {
    Member user = Member.of(use);
    List<TypeName> types = new ArrayList<>();
    for (Node outer = use; outer != null; outer = Syntax.parent(outer)) {
      if (outer instanceof BodyDeclaration
          && Syntax.parent(outer) instanceof ObjectCreationExpr anonymous) {
        types.add(TypeName.of(anonymous.getType()));
      }
    }
    for (TypeOutline type = user.type(); type != null; type = type.outer()) {
      types.add(new TypeName(type.symbol(), user.file()));
    }
    for (Import imported : user.file().imports()) {
      if (imported.isStatic() && (imported.last().equals(name) || imported.last().equals("*"))) {
        types.add(new TypeName(imported.qualifier(), user.file()));
      }
    }
    return types;
  }

  static List<Member> declaredIn(Member header, Member.Kind kind, String name) {
    List<Member> members = header.file().declaring(kind, name);
    members.removeIf(member -> !Code.isSame(member.type(), header.type()));
    return members;
  }

  private static Optional<TypeName> declaredType(Expression expression) {
    Member user = Member.of(expression);
    if (expression instanceof EnclosedExpr enclosed) {
      return typeOf(enclosed.getInner());
    }
    if (expression instanceof ThisExpr self) {
      return Optional.of(
          self.getTypeName()
              .map(outer -> new TypeName(outer.asString(), user.file()))
              .orElseGet(() -> TypeName.declaring(user)));
    }
    if (expression.isSuperExpr()) {
      return user.type().supertypes().stream()
          .findFirst()
          .map(name -> new TypeName(name, user.file()));
    }
    if (expression instanceof TypeExpr scope && !Names.isTypeLike(Code.typeOf(scope))) {
      // The parser takes the variable in `backoff::next` for a type.
      Optional<Variable> variable = NameLookup.named(Code.typeOf(scope), scope);
      return variable.isPresent()
          ? variable.get().type()
          : Optional.of(TypeName.of(scope.getType()));
    }
    if (expression instanceof NodeWithType<?, ?> typed && !expression.isClassExpr()) {
      return Optional.of(TypeName.of(typed.getType()));
    }
    if (expression instanceof MethodCallExpr call) {
      List<CallableDeclaration<?>> callees = Program.callees(call);
      return callees.isEmpty()
          ? Program.property(call).flatMap(Variable::type).or(() -> itemType(call))
          : Optional.of(callees.get(0).asMethodDeclaration().getType())
              .filter(type -> Code.type(type).length() > 1)
              .map(TypeName::of);
    }
    return Syntax.isTypeName(expression)
        ? Optional.of(new TypeName(Code.text(expression), user.file()))
        : Program.variable(expression).flatMap(Variable::type);
  }

  /** What a call takes out of a map, a list or an Optional, if that is a type of the tree. */
  private static Optional<TypeName> itemType(MethodCallExpr call) {
    return call.getScope()
        .filter(
            any ->
                call.getNameAsString()
                    .matches("get|getOrDefault|getFirst|orElse|orElseGet|orElseThrow"))
        .flatMap(TypeLookup::writtenType)
        .flatMap(Type::toClassOrInterfaceType)
        .filter(holder -> holder.getNameAsString().matches(".*(Map|List)|Optional"))
        .flatMap(ClassOrInterfaceType::getTypeArguments)
        .flatMap(NodeList::getLast)
        .filter(Type::isClassOrInterfaceType)
        .map(TypeName::of)
        .filter(item -> item.header().isPresent());
  }

  private static Optional<Type> writtenType(Expression holder) {
    List<CallableDeclaration<?>> callees =
        holder instanceof MethodCallExpr call ? Program.callees(call) : List.of();
    Optional<Node> declaration =
        !callees.isEmpty()
            ? Optional.of(callees.get(0))
            : (holder instanceof MethodCallExpr call
                    ? Program.property(call)
                    : Program.variable(holder))
                .flatMap(Variable::declaration);
    return declaration.map(
        node -> node instanceof NodeWithType<?, ?> typed ? typed.getType() : null);
  }

  private static Optional<Member> header(TypeName type) {
    for (Member own : type.in().declaring(Member.Kind.HEADER, type.simple())) {
      if (("." + own.symbol()).endsWith("." + type.name())) {
        return Optional.of(own);
      }
    }
    if (type.in().workspace().isEmpty()) {
      return Optional.empty();
    }
    String first = type.name().split("\\.", -1)[0];
    List<String> readings = new ArrayList<>(List.of(type.in().packageName() + "." + type.name()));
    for (Import imported : type.in().imports()) {
      if (imported.last().equals(first)) {
        return qualified(imported.qualifier() + "." + type.name(), type.in());
      }
      if (imported.last().equals("*")) {
        readings.add(imported.qualifier() + "." + type.name());
      }
    }
    readings.add(type.name());
    return readings.stream().flatMap(name -> qualified(name, type.in()).stream()).findFirst();
  }

  private static Optional<Member> qualified(String name, JavaFile user) {
    Workspace workspace = user.workspace().orElseThrow();
    List<String> parts =
        List.of((name.startsWith(".") ? name.substring(1) : name).split("\\.", -1));
    for (int top = 0; top < parts.size(); top++) {
      Optional<JavaFile> file =
          workspace.declares(parts.get(top))
              ? workspace.declaringType(
                  String.join(".", parts.subList(0, top)), parts.get(top), user)
              : Optional.empty();
      if (file.isPresent()) {
        String symbol = String.join(".", parts.subList(top, parts.size()));
        return file.get().declaring(Member.Kind.HEADER, parts.get(parts.size() - 1)).stream()
            .filter(header -> header.symbol().equals(symbol))
            .findFirst();
      }
    }
    return Optional.empty();
  }
}

package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.nodeTypes.NodeWithType;
import com.github.javaparser.ast.type.Type;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Import;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds what a name refers to in any production file, by declared types and imports. It has no
 * classpath, so whatever a library declares is not found. Not for several threads at once.
 */
public final class Declarations {
  /** Ends a cycle of supertypes, which the parser accepts. */
  private static final int MAX_ANCESTORS = 16;

  private final Workspace workspace;
  private final Map<String, List<SourceFile>> byFileName = new HashMap<>();

  /**
   * A type as one file spells it.
   *
   * @param name without type arguments: {@code Retryer}, {@code Retryer.Default}
   */
  public record TypeName(String name, JavaFile in) {
    static TypeName of(Type type) {
      return new TypeName(type.asString().replaceFirst("<.*", ""), Member.of(type).file());
    }

    static TypeName of(TypeOutline type, JavaFile file) {
      return new TypeName(type.symbol(), file);
    }

    public String simple() {
      return name.substring(name.lastIndexOf('.') + 1);
    }
  }

  public Declarations(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The header of the type, if this tree declares it. */
  public Optional<Member> header(TypeName type) {
    List<Member> own = type.in().declaring(Member.Kind.HEADER, type.simple());
    Optional<Member> here =
        own.stream()
            .filter(header -> ("." + header.symbol()).endsWith("." + type.name()))
            .findFirst();
    if (here.isPresent()) {
      return here;
    }
    String first = type.name().replaceFirst("\\..*", "");
    List<String> readings = new ArrayList<>();
    for (Import imported : type.in().imports()) {
      if (imported.last().equals(first)) {
        return qualified(imported.qualifier() + "." + type.name());
      }
      if (imported.last().equals("*")) {
        readings.add(imported.qualifier() + "." + type.name());
      }
    }
    readings.add(0, type.in().packageName() + "." + type.name());
    readings.add(type.name());
    return readings.stream().flatMap(name -> qualified(name).stream()).findFirst();
  }

  /** The type's header, then those of its supertypes in this tree, nearest first. */
  public List<Member> ancestry(TypeName type) {
    List<Member> headers = new ArrayList<>(header(type).stream().toList());
    for (int i = 0; i < headers.size() && i < MAX_ANCESTORS; i++) {
      Member header = headers.get(i);
      for (String supertype : header.type().supertypes()) {
        header(new TypeName(supertype, header.file()))
            .filter(found -> !headers.contains(found))
            .ifPresent(headers::add);
      }
    }
    return headers;
  }

  /** The declared type of an expression, or the type that it names. */
  public Optional<TypeName> typeOf(Expression expression) {
    Member user = Member.of(expression);
    if (expression instanceof EnclosedExpr enclosed) {
      return typeOf(enclosed.getInner());
    }
    if (expression.isThisExpr() || expression.isSuperExpr()) {
      return Optional.of(TypeName.of(user.type(), user.file()));
    }
    if (expression instanceof NodeWithType<?, ?> typed && !expression.isClassExpr()) {
      return Optional.of(TypeName.of(typed.getType()));
    }
    if (expression instanceof MethodCallExpr call) {
      return callees(call).stream()
          .findFirst()
          .map(method -> method.asMethodDeclaration().getType())
          .filter(type -> type.asString().length() > 1)
          .map(TypeName::of);
    }
    if (Syntax.isTypeName(expression)) {
      return Optional.of(new TypeName(Code.text(expression), user.file()));
    }
    Node declaration = variable(expression).orElse(null);
    if (declaration instanceof VariableDeclarator local && local.getType().isVarType()) {
      return local
          .getInitializer()
          .filter(v -> !Syntax.contains(v, expression))
          .flatMap(this::typeOf);
    }
    return declaration instanceof NodeWithType<?, ?> typed && !typed.getType().isUnknownType()
        ? Optional.of(TypeName.of(typed.getType()))
        : Optional.empty();
  }

  /** The parameter, record component or declarator that a name or a field access refers to. */
  public Optional<Node> variable(Expression reference) {
    Expression bare = Syntax.bare(reference);
    String name = Syntax.nameOf(bare);
    if (bare instanceof FieldAccessExpr access && !access.getScope().isThisExpr()) {
      return typeOf(access.getScope()).flatMap(type -> field(type, name));
    }
    return Variable.of(bare)
        .flatMap(
            variable ->
                variable
                    .declaration()
                    .or(
                        () ->
                            inScope(bare, name).stream()
                                .flatMap(type -> field(type, name).stream())
                                .findFirst()));
  }

  /** The field or record component of that name, declared or inherited. */
  public Optional<Node> field(TypeName type, String name) {
    for (Member header : ancestry(type)) {
      if (header.syntax().orElse(null) instanceof RecordDeclaration components
          && components.getParameterByName(name).isPresent()) {
        return Optional.of(components.getParameterByName(name).get());
      }
      for (Member field : declaredIn(header, Member.Kind.FIELD, name)) {
        if (field.syntax().orElse(null) instanceof FieldDeclaration declaration) {
          return declaration.getVariables().stream()
              .filter(declarator -> declarator.getNameAsString().equals(name))
              .map(Node.class::cast)
              .findFirst();
        }
      }
    }
    return Optional.empty();
  }

  /** What a call or a construction may run: the nearest overloads with as many parameters. */
  public List<CallableDeclaration<?>> callees(Expression call) {
    String name = Calls.calledName(call);
    List<TypeName> owners = List.of();
    if (call instanceof MethodCallExpr method) {
      owners = receivers(method);
    } else if (call instanceof ObjectCreationExpr creation) {
      owners = List.of(TypeName.of(creation.getType()));
    }
    Member.Kind kind = call.isMethodCallExpr() ? Member.Kind.METHOD : Member.Kind.CONSTRUCTOR;
    List<CallableDeclaration<?>> found = new ArrayList<>();
    for (TypeName owner : owners) {
      for (Member header : ancestry(owner)) {
        for (Member member : declaredIn(header, kind, name)) {
          if (member.syntax().orElse(null) instanceof CallableDeclaration<?> callee
              && callee.getParameters().size()
                  == ((NodeWithArguments<?>) call).getArguments().size()) {
            found.add(callee);
          }
        }
        if (!found.isEmpty()) {
          return found;
        }
      }
    }
    return found;
  }

  /** The types in which a call's method is looked up; none if its receiver's is not known. */
  List<TypeName> receivers(MethodCallExpr call) {
    return call.getScope()
        .map(scope -> typeOf(scope).stream().toList())
        .orElseGet(() -> inScope(call, call.getNameAsString()));
  }

  /** The types whose members a bare name may mean: the enclosing ones, then static imports. */
  private static List<TypeName> inScope(Node use, String name) {
    Member user = Member.of(use);
    List<TypeName> types = new ArrayList<>();
    for (TypeOutline type = user.type(); type != null; type = type.outer()) {
      types.add(TypeName.of(type, user.file()));
    }
    for (Import imported : user.file().imports()) {
      if (imported.isStatic() && (imported.last().equals(name) || imported.last().equals("*"))) {
        types.add(new TypeName(imported.qualifier(), user.file()));
      }
    }
    return types;
  }

  private static List<Member> declaredIn(Member header, Member.Kind kind, String name) {
    return header.file().declaring(kind, name).stream()
        .filter(member -> member.type().symbol().equals(header.symbol()))
        .toList();
  }

  private Optional<Member> qualified(String name) {
    List<String> parts = List.of(name.replaceFirst("^\\.", "").split("\\.", -1));
    for (int top = 0; top < parts.size(); top++) {
      String packageName = String.join(".", parts.subList(0, top));
      String symbol = String.join(".", parts.subList(top, parts.size()));
      for (SourceFile file : filesNamed(parts.get(top) + ".java")) {
        JavaFile java = workspace.java(file);
        if (java.packageName().equals(packageName)) {
          return java.declaring(Member.Kind.HEADER, parts.get(parts.size() - 1)).stream()
              .filter(header -> header.symbol().equals(symbol))
              .findFirst();
        }
      }
    }
    return Optional.empty();
  }

  private List<SourceFile> filesNamed(String name) {
    if (byFileName.isEmpty()) {
      for (SourceFile file : workspace.tree().files(SourceFile.Role.PRODUCTION, Language.JAVA)) {
        String own = file.path().substring(file.path().lastIndexOf('/') + 1);
        byFileName.computeIfAbsent(own, key -> new ArrayList<>()).add(file);
      }
    }
    return byFileName.getOrDefault(name, List.of());
  }
}

package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithType;
import com.github.javaparser.ast.type.ArrayType;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.DeclaredSettings;
import dev.retrycensus.checker.ir.DeclaredSettings.Annotated;
import dev.retrycensus.checker.ir.DeclaredSettings.Given;
import dev.retrycensus.checker.ir.DeclaredSettings.Option;
import dev.retrycensus.checker.ir.DeclaredSettings.TypeUse;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what Java code declares about settings. */
final class JavaSettings implements DeclaredSettings {
  @Override
  public Search<Given> defaults(String key, Span origin) {
    return DeclaredDefaults.of(key, NodeSpan.nodeOf(origin));
  }

  @Override
  public Search<Given> named(String name, Span annotation) {
    return NamedValues.boundTo(name, NodeSpan.nodeOf(annotation));
  }

  @Override
  public Search<Given> systemProperty(String key, Span near) {
    return NamedValues.systemProperty(key, NodeSpan.nodeOf(near));
  }

  @Override
  public Optional<Option> option(Field constant) {
    return OptionConstants.of((JavaField) constant);
  }

  @Override
  public Optional<Option> option(Span declaration) {
    return NodeSpan.nodeOf(declaration) instanceof VariableDeclarator variable
        ? JavaField.of(Variable.declaredBy(variable)).flatMap(this::option)
        : Optional.empty();
  }

  @Override
  public Search<Given> overrides(String key, Span origin) {
    return NamedValues.putUnder(key, NodeSpan.nodeOf(origin));
  }

  @Override
  public List<Annotated> annotated(Set<String> annotations, Span near) {
    Stream<Annotated> marked =
        membersNaming(annotations, NodeSpan.nodeOf(near))
            .flatMap(
                member ->
                    Stream.concat(
                        member.syntax().stream()
                            .flatMap(syntax -> annotated(annotations, member, syntax)),
                        bindingCalls(member)));
    return Stream.concat(marked, dropwizardRoots(NodeSpan.nodeOf(near))).toList();
  }

  @Override
  public TypeUse typeOf(Declaration declaration) {
    return NodeSpan.nodeOf(declaration.span()) instanceof NodeWithType<?, ?> typed
        ? use(typed.getType())
        : new TypeUse(new OutsideType(""), List.of());
  }

  /** The members of the whole tree that have one of these words. */
  static Stream<Member> membersNaming(Set<String> words, Node near) {
    JavaFile home = Member.of(near).file();
    return home.workspace()
        .map(workspace -> workspace.mentioning(words).stream().map(workspace::java))
        .orElse(Stream.of(home))
        .flatMap(file -> file.members().stream())
        .filter(member -> member.mayMention(words::contains));
  }

  /** Empty for an expression that is not lowered. */
  static Optional<Given> given(Expression code) {
    return Program.constant(code)
        .or(
            () ->
                code.isNullLiteralExpr()
                    ? Optional.of(Nothing.NULL)
                    : JavaProgram.pointOf(code)
                        .filter(point -> point.instruction() instanceof Instruction.Definition))
        .map(value -> new Given(value, new NodeSpan(code)));
  }

  /** Each constant once. */
  static Search<Given> allGiven(List<Expression> values) {
    Map<Object, Given> found = new LinkedHashMap<>();
    for (Expression code : values) {
      Optional<Given> value = given(code);
      if (value.isEmpty()) {
        return Search.stopped(new NodeSpan(code), Code.text(code) + " is not followed");
      }
      found.putIfAbsent(value.get().value(), value.get());
    }
    return Search.of(List.copyOf(found.values()));
  }

  private static Stream<Annotated> annotated(Set<String> names, Member member, Node syntax) {
    Stream<Declaration.Annotation> own =
        Declarations.annotationsOf(syntax).stream().filter(one -> names.contains(one.name()));
    if (syntax instanceof MethodDeclaration method) {
      return own.map(
          one -> new Annotated(one, use(method.getType()).type(), JavaProcedure.of(method)));
    }
    return member.kind() == Member.Kind.HEADER
        ? own.map(one -> new Annotated(one, JavaType.declaring(member), null))
        : Stream.empty();
  }

  /** Dropwizard binds a whole YAML file to the class that extends its {@code Configuration}. */
  private static Stream<Annotated> dropwizardRoots(Node near) {
    return Member.of(near).file().workspace().stream()
        .flatMap(
            workspace -> workspace.mentioning(Set.of("dropwizard")).stream().map(workspace::java))
        .flatMap(file -> file.members().stream())
        .filter(
            member ->
                member.kind() == Member.Kind.HEADER
                    && member.type().supertypes().contains("Configuration"))
        .flatMap(header -> asAnnotated(header, BY_JACKSON).stream());
  }

  @Override
  public Optional<Annotated> classNamed(String name, Span near) {
    return new TypeName(name.replace('$', '.'), Member.of(NodeSpan.nodeOf(near)).file())
        .header()
        .flatMap(header -> asAnnotated(header, ""));
  }

  private static Optional<Annotated> asAnnotated(Member header, String annotation) {
    return header
        .syntax()
        .map(
            syntax ->
                new Annotated(
                    new Declaration.Annotation(annotation, Map.of(), new NodeSpan(syntax)),
                    JavaType.declaring(header),
                    null));
  }

  /** {@code Binder.get(environment).bind("shop", Settings.class)}. */
  private static Stream<Annotated> bindingCalls(Member member) {
    return member.findAll(MethodCallExpr.class).stream()
        .filter(
            call ->
                call.getNameAsString().matches("bind(OrCreate)?")
                    && call.getArguments().size() == 2
                    && member.mayMention("Binder"))
        .flatMap(
            call ->
                Program.constant(call.getArgument(0)).stream()
                    .flatMap(
                        prefix ->
                            call.getArgument(1).findAll(ClassExpr.class).stream()
                                .map(
                                    type ->
                                        new Annotated(
                                            new Declaration.Annotation(
                                                "Binder",
                                                Map.of("value", prefix.toString()),
                                                new NodeSpan(call)),
                                            use(type.getType()).type(),
                                            null))));
  }

  private static TypeUse use(com.github.javaparser.ast.type.Type written) {
    if (written instanceof ClassOrInterfaceType named) {
      return new TypeUse(
          JavaType.named(TypeName.of(named), named),
          named.getTypeArguments().stream().flatMap(List::stream).map(JavaSettings::use).toList());
    }
    return new TypeUse(
        new OutsideType(Declarations.typeName(written)),
        written instanceof ArrayType array ? List.of(use(array.getComponentType())) : List.of());
  }
}

package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.DeclaredSettings;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Users;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The searches through a tree of Java, and the way from its syntax into the IR. */
public final class JavaProgram implements dev.retrycensus.checker.ir.Program {
  /** For a search whose files were not all read. {@code declaration} is that of the name. */
  static <T> Search<T> notInSight(Span declaration, String name) {
    boolean hasCopies = Member.of(NodeSpan.nodeOf(declaration)).file().hasCopies();
    return Search.stopped(
        declaration,
        name
            + " is named in more than "
            + Users.MOST
            + " files"
            + (hasCopies ? ", or by a module that may mean another copy of its class" : ""));
  }

  /** The instruction that gives an expression its value, or the first of a statement. */
  public static Optional<Point> pointOf(Node code) {
    Optional<Procedure> around =
        code instanceof EnumConstantDeclaration
            ? Optional.of(JavaProcedure.initializer(JavaType.around(code), Part.of(code)))
            : JavaProcedure.around(code);
    return around.flatMap(procedure -> procedure.body().pointOf(new NodeSpan(code)));
  }

  public static Optional<Procedure> procedureOf(MethodDeclaration method) {
    return method.getBody().flatMap(JavaProcedure::around);
  }

  public static Optional<Field> fieldOf(Variable variable) {
    return JavaField.of(variable);
  }

  public static Type typeDeclaring(Member member) {
    return JavaType.declaring(member);
  }

  @Override
  public Search<Point> callers(Procedure procedure) {
    JavaType owner = (JavaType) procedure.owner();
    return owner.remember(
        List.of("callers", procedure),
        () -> findCallers(procedure, owner, callee -> Callers.ifAll(callee, Users.MOST)));
  }

  @Override
  public Search<Point> callersBeside(Span code, Procedure procedure) {
    JavaType owner = (JavaType) procedure.owner();
    String folder = folderOf(code.path());
    Predicate<String> isBeside = path -> folderOf(path).equals(folder);
    return owner
        .remember(
            List.of(folder, procedure),
            () -> findCallers(procedure, owner, callee -> Callers.ifAllIn(callee, isBeside)))
        .match(
            all -> Search.of(all.stream().filter(use -> isBeside.test(use.span().path())).toList()),
            Search.Stopped::new);
  }

  private static String folderOf(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  @Override
  public Search<Point> everyCaller(Procedure helper) {
    JavaType owner = (JavaType) helper.owner();
    return callers(helper)
        .match(
            Search::of,
            cutoff ->
                owner.remember(
                    List.of("every caller", helper),
                    () ->
                        findCallers(
                            helper,
                            owner,
                            callee -> Callers.ifAll(callee, Users.MOST_FOR_A_HELPER))));
  }

  @Override
  public Search<Point> writers(Field field) {
    JavaField own = (JavaField) field;
    return own.owner()
        .remember(
            List.of("writers", field),
            () ->
                uses(
                    own,
                    variable ->
                        Stream.concat(
                            variable.writes().stream().flatMap(write -> storeAt(write.code())),
                            generated(own, "set", 1, Instruction.StoreField.class))));
  }

  @Override
  public Search<Point> readers(Field field) {
    JavaField own = (JavaField) field;
    return own.owner()
        .remember(
            List.of("readers", field),
            () ->
                uses(
                    own,
                    variable ->
                        Stream.concat(
                            points(variable.mentions().stream())
                                .filter(
                                    point ->
                                        point.instruction() instanceof Instruction.LoadField load
                                            && load.field().name().equals(field.name())),
                            generated(own, "get", 0, Instruction.LoadField.class))));
  }

  @Override
  public Search<Point> constructions(Type type) {
    JavaType top = (JavaType) type;
    return top.remember(
        "constructions",
        () ->
            Subtypes.familyOf(top)
                .match(
                    family -> all(family.stream().map(Constructions::of).toList()),
                    Search.Stopped::new));
  }

  @Override
  public List<Procedure> outermostConstructors(Type type) {
    List<JavaType> family =
        Subtypes.familyOf((JavaType) type).match(all -> all, cutoff -> List.of((JavaType) type));
    List<Procedure> all =
        family.stream()
            .filter(one -> family.stream().noneMatch(below -> !below.equals(one) && below.isA(one)))
            .flatMap(one -> one.constructors().stream())
            .toList();
    Set<Procedure> inner = new HashSet<>();
    for (Procedure constructor : all) {
      for (Point point : constructor.body().points()) {
        if (point.instruction() instanceof Instruction.Call call
            && call.callee().dispatch() == Callee.Dispatch.EXACT) {
          call.callee().targets().stream()
              .filter(one -> !one.equals(constructor))
              .forEach(inner::add);
        }
      }
    }
    return all.stream().filter(one -> !inner.contains(one)).toList();
  }

  @Override
  public Search<Point> origins(Type type) {
    JavaType own = (JavaType) type;
    return own.remember("origins", () -> findOrigins(own));
  }

  private Search<Point> findOrigins(JavaType own) {
    Stream<Node> selves =
        own.parts().stream()
            .filter(part -> part.mayMention("this"))
            .flatMap(part -> part.syntax().stream())
            .flatMap(member -> member.findAll(ThisExpr.class).stream())
            .filter(
                self ->
                    Syntax.parent(self) instanceof MethodCallExpr call
                        && Syntax.argumentIndex(call, self) >= 0)
            .map(Node.class::cast);
    Stream<Node> passed =
        own.isLocal()
            ? Stream.empty()
            : own.file().mentioning(own.name()).stream()
                .flatMap(member -> member.findAll(MethodCallExpr.class).stream())
                .flatMap(call -> call.getArguments().stream())
                .filter(
                    argument ->
                        argument.isNameExpr()
                            && Program.variable(argument)
                                .filter(variable -> variable.typeName().equals(own.name()))
                                .isPresent())
                .map(Node.class::cast);
    return all(
        List.of(Search.of(points(Stream.concat(selves, passed)).toList()), constructions(own)));
  }

  @Override
  public DeclaredSettings settings() {
    return new JavaSettings();
  }

  @Override
  public Set<String> givenAsWritten(Declaration member, int argument) {
    return WrittenValues.givenTo(member, argument);
  }

  @Override
  public boolean refersTo(Span code, String library) {
    return Member.of(NodeSpan.nodeOf(code)).file().refersTo(library);
  }

  private Search<Point> findCallers(
      Procedure procedure,
      JavaType owner,
      Function<CallableDeclaration<?>, Optional<List<Callers.Call>>> search) {
    Node declaration = NodeSpan.nodeOf(procedure.span());
    if (procedure instanceof Generated || !(declaration instanceof CallableDeclaration<?> callee)) {
      return procedure.kind() == Procedure.Kind.CONSTRUCTOR
          ? calling(procedure, Constructions.of(owner))
          : procedure instanceof Generated ? named(procedure, owner) : Search.of(List.of());
    }
    if (owner.isLocal()) {
      return inLocalClass(procedure, owner, callee);
    }
    return search
        .apply(callee)
        .map(calls -> Search.of(points(calls.stream().map(Callers.Call::node)).toList()))
        .orElseGet(() -> notInSight(procedure.span(), procedure.name()));
  }

  /** Its siblings may call it, and so may whoever calls a method that it overrides. */
  private Search<Point> inLocalClass(
      Procedure method, JavaType owner, CallableDeclaration<?> declaration) {
    List<Search<Point>> found = new ArrayList<>();
    found.add(
        calling(
            method,
            Search.of(
                points(
                        Member.of(declaration).findAll(Node.class).stream()
                            .filter(node -> Calls.calledName(node).equals(method.name())))
                    .toList())));
    owner.ancestry().stream()
        .skip(1)
        .flatMap(above -> Methods.declaredIn(above, Member.Kind.METHOD, method.name()))
        .filter(above -> Methods.overrides(method, above))
        .forEach(above -> found.add(callers(above)));
    return all(found);
  }

  /** The calls of a generated method. */
  private static Search<Point> named(Procedure method, JavaType owner) {
    Member header = owner.member().orElse(null);
    if (header == null) {
      return Search.stopped(method.span(), "the uses of a local record are not searched");
    }
    JavaFile.InSight users = owner.file().inSight(method.name(), List.of(header));
    if (!users.complete()) {
      return notInSight(method.span(), method.name());
    }
    Stream<Node> calls =
        users.files().stream()
            .flatMap(file -> file.mentioning(method.name()).stream())
            .flatMap(member -> member.findAll(Node.class).stream())
            .filter(node -> Calls.calledName(node).equals(method.name()));
    return calling(method, Search.of(points(calls).toList()));
  }

  private static Search<Point> calling(Procedure procedure, Search<Point> among) {
    return among.match(
        points ->
            Search.of(
                points.stream()
                    .filter(
                        point ->
                            Instruction.callIn(point.instruction())
                                .filter(call -> call.callee().targets().contains(procedure))
                                .isPresent())
                    .toList()),
        Search.Stopped::new);
  }

  private static Search<Point> uses(JavaField field, Function<Variable, Stream<Point>> search) {
    Variable variable = field.variable().orElse(null);
    if (variable != null && !variable.users().complete()) {
      return notInSight(field.span(), field.name());
    }
    return Search.of(variable == null ? List.of() : search.apply(variable).toList());
  }

  /** The access in the field's getter or setter, if Lombok writes one. */
  private static Stream<Point> generated(
      JavaField field, String verb, int arguments, Class<? extends Instruction> access) {
    String name = verb + Character.toUpperCase(field.name().charAt(0)) + field.name().substring(1);
    boolean isGenerated =
        Stream.concat(
                    // On a field, `@Value` is Spring's.
                    field.annotations().stream().filter(one -> !one.name().equals("Value")),
                    field.owner().annotations().stream())
                .anyMatch(one -> one.name().matches("Data|Value|[GS]etter"))
            && (arguments == 0 || !field.isFinal())
            && Methods.declaredIn(field.owner(), Member.Kind.METHOD, name).findAny().isEmpty();
    return Generated.method(field.owner(), name, arguments).filter(any -> isGenerated).stream()
        .flatMap(accessor -> accessor.body().points().stream())
        .filter(point -> access.isInstance(point.instruction()));
  }

  private static Stream<Point> storeAt(Node write) {
    Span span = new NodeSpan(write);
    return JavaProcedure.around(write).stream()
        .flatMap(procedure -> procedure.body().points().stream())
        .filter(
            point ->
                point.instruction() instanceof Instruction.StoreField && point.span().equals(span))
        .limit(1);
  }

  static Stream<Point> points(Stream<? extends Node> nodes) {
    return nodes.flatMap(node -> pointOf(node).stream());
  }

  private static Search<Point> all(List<Search<Point>> searches) {
    List<Point> found = new ArrayList<>();
    for (Search<Point> search : searches) {
      if (!search.match(points -> found.addAll(points) || points.isEmpty(), cutoff -> false)) {
        return search;
      }
    }
    return Search.of(found.stream().distinct().toList());
  }

  @Override
  public boolean hasWord(Span code, String name) {
    return Member.of(NodeSpan.nodeOf(code))
        .file()
        .workspace()
        .filter(tree -> !tree.mentioning(Set.of(name)).isEmpty())
        .isPresent();
  }
}

package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.nodeTypes.NodeWithTypeParameters;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.index.Member;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the methods and the constructors of a class, written or generated. */
final class Methods {
  private static final Set<String> OF_OBJECT = Set.of("toString", "equals", "hashCode");

  private Methods() {}

  static List<Procedure> dispatch(JavaType type, Callee callee, int arguments) {
    List<Procedure> declared = callee.targets();
    for (JavaType above : type.ancestry()) {
      List<Procedure> own =
          declaredIn(above, Member.Kind.METHOD, callee.name())
              .filter(method -> method.hasBody() && takes(method, arguments))
              .toList();
      List<Procedure> same =
          own.stream()
              .filter(
                  method ->
                      declared.isEmpty()
                          || declared.stream().anyMatch(other -> overrides(method, other)))
              .toList();
      if (!same.isEmpty()) {
        return same;
      }
    }
    return generated(type, callee.name(), arguments);
  }

  static List<Procedure> generated(JavaType type, String name, int arguments) {
    return type.ancestry().stream()
        .flatMap(above -> Generated.method(above, name, arguments).stream())
        .limit(1)
        .toList();
  }

  /** {@code call} is null where the code does not spell one, and {@code arguments} -1 for any. */
  static List<Procedure> constructors(JavaType type, @Nullable Node call, int arguments) {
    List<Procedure> declared =
        type.parts(Member.Kind.CONSTRUCTOR)
            .flatMap(part -> part.syntax().stream())
            .filter(
                one ->
                    call == null
                        || !(one instanceof CallableDeclaration<?> callable)
                        || Program.fits(call, callable))
            .map(JavaProcedure::of)
            .filter(constructor -> arguments < 0 || takes(constructor, arguments))
            .toList();
    return declared.isEmpty() ? Generated.constructor(type, arguments).stream().toList() : declared;
  }

  static Stream<Procedure> declaredIn(JavaType type, Member.Kind kind, String name) {
    return type.parts(kind)
        .filter(part -> part.names().contains(name))
        .flatMap(part -> part.syntax().stream())
        .filter(CallableDeclaration.class::isInstance)
        .map(JavaProcedure::of);
  }

  static boolean takes(Procedure procedure, int arguments) {
    int count = procedure.parameters().size();
    return procedure.isVarArgs() ? arguments >= count - 1 : arguments == count;
  }

  /** A parameter whose type is a variable above may have any class below. */
  static boolean overrides(Procedure method, Procedure above) {
    int count = method.parameters().size();
    return count == above.parameters().size()
        && IntStream.range(0, count)
            .allMatch(
                i -> {
                  String wanted = above.parameters().get(i).type();
                  return method.parameters().get(i).type().equals(wanted)
                      || (!method.owner().equals(above.owner()) && isVariable(wanted, above));
                });
  }

  static List<Procedure> callbacks(JavaType type) {
    if (type.outsideSupertypes().findAny().isEmpty()) {
      return List.of();
    }
    Map<String, Procedure> found = new LinkedHashMap<>();
    type.ancestry().stream()
        .flatMap(above -> above.parts(Member.Kind.METHOD))
        .filter(part -> part.mayMention("public") || part.mayMention("protected"))
        .flatMap(part -> part.syntax().stream())
        .filter(node -> node instanceof MethodDeclaration method && isCallback(method))
        .map(JavaProcedure::of)
        .forEach(method -> found.putIfAbsent(method.name() + method.parameters().size(), method));
    return List.copyOf(found.values());
  }

  static boolean hasOneAbstract(JavaType type) {
    return type.ancestry().stream()
            .flatMap(above -> above.parts(Member.Kind.METHOD))
            .filter(
                part ->
                    part.home().file().parsedInFull()
                        ? part.syntax().flatMap(Branches::body).isEmpty()
                        : part.home().file().tokens().is(part.home().to() - 1, ";"))
            .map(Part::names)
            .distinct()
            .count()
        <= 1;
  }

  /** Few write {@code @Override} on every {@code run}. */
  static boolean isCallback(MethodDeclaration method) {
    String name = method.getNameAsString();
    return !method.isStatic()
        && !method.isPrivate()
        && method.getBody().isPresent()
        && !OF_OBJECT.contains(name)
        && (method.isAnnotationPresent("Override")
            || (method.isPublic() && (method.hasParentNode() || name.matches("run|call"))));
  }

  private static boolean isVariable(String type, Procedure method) {
    Node declaration = NodeSpan.nodeOf(method.span());
    return Stream.concat(Stream.of(declaration), ((JavaType) method.owner()).header().stream())
        .anyMatch(
            generic ->
                generic instanceof NodeWithTypeParameters<?> with
                    && with.getTypeParameters().stream()
                        .anyMatch(one -> one.getNameAsString().equals(type.replace("[]", ""))));
  }
}

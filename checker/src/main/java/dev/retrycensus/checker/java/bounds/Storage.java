package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.registry.Lifetime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether a field outlives the process, by how its type is mapped or saved. */
final class Storage {

  private Storage() {}

  /** {@code own} says that the field is one of the object whose code uses it. */
  static Suggestion ofField(Variable field, boolean own) {
    String name = field.name();
    Member member = field.home();
    String type = member.type().name();
    Optional<String> mapping =
        Stream.concat(Stream.of(member), member.file().declaring(Member.Kind.HEADER, type).stream())
            .flatMap(declared -> declared.findAll(AnnotationExpr.class).stream())
            .map(annotation -> annotation.getName().getIdentifier())
            .filter(BoundWords::mapsToStorage)
            .map(annotation -> "has @" + annotation)
            .findFirst()
            .or(() -> savedBy(type, member.file().workspace().orElseThrow()));
    if (mapping.isPresent()) {
      return new Suggestion(
          Lifetime.PERSISTED, name + " lives in " + type + ", which " + mapping.get());
    }
    if (!own && !staysInMemory(member)) {
      return new Suggestion(
          null,
          name
              + " lives in "
              + type
              + ": persisted if that is stored, else process-local or in-cycle");
    }
    return isMadeForEachOperation(field)
        ? new Suggestion(
            Lifetime.IN_CYCLE,
            name
                + " is a field of "
                + type
                + " that is never reset, and each operation makes its own")
        : new Suggestion(
            Lifetime.PROCESS_LOCAL,
            name + " is a field of " + type + "; in-cycle if each operation makes its own");
  }

  /** A task is code, and a private class is out of a mapper's reach. */
  private static boolean staysInMemory(Member field) {
    TypeName type = TypeName.declaring(field);
    return type.isA("Runnable")
        || type.isA("Callable")
        || (type.header().flatMap(Member::syntax).orElse(null)
                instanceof TypeDeclaration<?> declared
            && declared.isPrivate());
  }

  /** An object that served several operations would have to start its count anew. */
  private static boolean isMadeForEachOperation(Variable field) {
    Member home = field.home();
    List<Callers.Call> constructions =
        home.file().declaring(Member.Kind.CONSTRUCTOR, home.type().name()).stream()
            .flatMap(constructor -> constructor.syntax().stream())
            .flatMap(
                constructor ->
                    Program.callers(constructor.asCallableDeclaration()).calls().stream())
            .filter(call -> call.node() instanceof ObjectCreationExpr)
            .toList();
    return !field.isStatic()
        && !constructions.isEmpty()
        && constructions.stream().allMatch(call -> isForOneCall(call.node()))
        && field.writes().stream()
            .noneMatch(
                write ->
                    write.isReset() && Member.of(write.code()).kind() != Member.Kind.CONSTRUCTOR);
  }

  private static boolean isForOneCall(Node construction) {
    Node user = construction.getParentNode().orElseThrow();
    return Member.of(construction).kind() == Member.Kind.METHOD
        && Write.variableOf(user)
            .map(holder -> !holder.outlivesCall())
            .orElse(BoundWords.startsTask(Calls.calledName(user)));
  }

  private static Optional<String> savedBy(String type, Workspace workspace) {
    return workspace.mentioning(Set.of(type)).stream()
        .filter(file -> BoundWords.isStore(file.path().replace(".java", "")))
        .flatMap(file -> workspace.java(file).mentioning(type).stream())
        .filter(member -> BoundWords.saves(member.type().name(), member.name()))
        .filter(
            member ->
                member.syntax().orElse(null) instanceof MethodDeclaration method
                    && !method.isPrivate()
                    && (method.getBody().isEmpty() || !member.type().name().endsWith("Mapper"))
                    && method.getParameterByType(type).isPresent())
        .map(member -> "is stored by " + member.symbol())
        .findFirst();
  }
}

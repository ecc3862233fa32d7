package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.TypeDeclaration;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the code that makes an object of exactly one class. */
final class Constructions {
  private Constructions() {}

  static Search<Point> of(JavaType type) {
    Node declaration = type.header().orElse(null);
    if (declaration == null || type.isInterface()) {
      return Search.of(List.of());
    }
    if (!(declaration instanceof TypeDeclaration)) {
      return Search.of(JavaProgram.pointOf(declaration).stream().toList());
    }
    if (type.isEnum()) {
      return Search.of(
          JavaProgram.points(
                  type.parts(Member.Kind.ENUM_CONSTANT).flatMap(part -> part.syntax().stream()))
              .toList());
    }
    JavaFile.InSight users =
        type.isLocal()
            ? JavaFile.InSight.only(type.file())
            : type.file().inSight(type.outer().orElse(type).name(), List.of());
    if (!users.complete()) {
      return JavaProgram.notInSight(new NodeSpan(declaration), type.name());
    }
    Stream<Node> made =
        users.files().stream()
            .flatMap(file -> file.mentioning(type.name(), at -> mayConstruct(file, at)).stream())
            .flatMap(member -> member.findAll(Node.class).stream())
            .filter(
                node ->
                    Calls.calledName(node).equals(type.name())
                        || Calls.calledName(node).matches("new|builder"));
    return Search.of(JavaProgram.points(made).filter(point -> makes(point, type)).toList());
  }

  private static boolean mayConstruct(JavaFile file, int name) {
    Tokens tokens = file.tokens();
    int first = name;
    while (tokens.is(first - 1, ".")) {
      first -= 2;
    }
    return tokens.is(first - 1, "new")
        || tokens.is(name + 2, "new")
        || (tokens.is(name + 1, ".") && tokens.is(name + 2, "builder"));
  }

  private static boolean makes(Point point, JavaType type) {
    Callee callee =
        Instruction.callIn(point.instruction()).map(Instruction.Call::callee).orElse(null);
    return callee != null
        && (callee.dispatch() == Callee.Dispatch.NEW
            ? callee.type().equals(Optional.of(type))
            : callee.owner().equals(type.name())
                && callee.targets().stream()
                    .anyMatch(one -> one instanceof Generated && one.owner().equals(type)));
  }
}

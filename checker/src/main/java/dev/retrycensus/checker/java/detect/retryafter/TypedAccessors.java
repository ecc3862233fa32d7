package dev.retrycensus.checker.java.detect.retryafter;

import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.HeaderWords;
import java.util.List;
import java.util.Optional;

/** Library methods and types that read or write the header without naming it. */
final class TypedAccessors {
  private record Accessor(String libraryPackage, String method, Form form) {}

  private static final List<Accessor> ALL =
      List.of(
          new Accessor("com.google.api.client.http", "getRetryAfter", Form.READ),
          new Accessor("com.google.api.client.http", "setRetryAfter", Form.WRITE),
          new Accessor("ws.rs", "hasRetryAfter", Form.READ),
          new Accessor("com.linecorp.armeria.client.retry", "useRetryAfter", Form.READ));

  /** The header's class in Pekko HTTP and Akka HTTP. */
  private static final String HEADER_CLASS = "RetryAfter";

  private TypedAccessors() {}

  static boolean isAccessor(String name) {
    return name.equals(HEADER_CLASS)
        || ALL.stream().anyMatch(accessor -> accessor.method().equals(name));
  }

  static Optional<Form> formOf(Expression expression) {
    if (expression instanceof ClassExpr type
        && TypeName.of(type.getType()).simple().equals(HEADER_CLASS)) {
      return ofHeaderClass(type, Form.READ);
    }
    if (!(expression instanceof MethodCallExpr call)) {
      return Optional.empty();
    }
    if (Calls.readsWithModel(call)) {
      return Optional.of(Form.READ);
    }
    return Syntax.receiverName(call).equals(HEADER_CLASS) && call.getNameAsString().equals("create")
        ? ofHeaderClass(call, Form.WRITE)
        : ofMethod(call);
  }

  private static Optional<Form> ofHeaderClass(Expression use, Form form) {
    JavaFile file = Member.of(use).file();
    boolean asHeader =
        Syntax.parent(use) instanceof MethodCallExpr taker
            && HeaderWords.takesTypedHeader(taker.getNameAsString());
    return asHeader || file.refersTo("pekko.http") || file.refersTo("akka.http")
        ? Optional.of(form)
        : Optional.empty();
  }

  private static Optional<Form> ofMethod(MethodCallExpr call) {
    JavaFile file = Member.of(call).file();
    return ALL.stream()
        .filter(accessor -> accessor.method().equals(call.getNameAsString()))
        .filter(accessor -> file.refersTo(accessor.libraryPackage()))
        .map(Accessor::form)
        .findFirst();
  }
}

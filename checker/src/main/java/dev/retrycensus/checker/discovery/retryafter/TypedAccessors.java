package dev.retrycensus.checker.discovery.retryafter;

import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.discovery.match.Form;
import dev.retrycensus.checker.source.JavaFile;
import dev.retrycensus.checker.source.Member;
import java.util.List;
import java.util.Optional;

/** Library methods that read or write the header without naming it. */
final class TypedAccessors {
  private record Accessor(String libraryPackage, String method, Form form) {}

  private static final List<Accessor> ALL =
      List.of(
          new Accessor("com.google.api.client.http", "getRetryAfter", Form.READ),
          new Accessor("com.google.api.client.http", "setRetryAfter", Form.WRITE),
          new Accessor("ws.rs", "hasRetryAfter", Form.READ),
          new Accessor("com.linecorp.armeria.client.retry", "useRetryAfter", Form.READ));

  private TypedAccessors() {}

  static boolean isAccessor(String method) {
    return ALL.stream().anyMatch(accessor -> accessor.method().equals(method));
  }

  static Optional<Form> formOf(MethodCallExpr call) {
    JavaFile file = Member.of(call).file();
    return ALL.stream()
        .filter(accessor -> accessor.method().equals(call.getNameAsString()))
        .filter(accessor -> file.refersTo(accessor.libraryPackage()))
        .map(Accessor::form)
        .findFirst();
  }
}

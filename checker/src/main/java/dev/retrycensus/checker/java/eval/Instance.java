package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An object of a class in sight. Its fields get their first values when they are read. */
final class Instance {
  private final TypeName type;
  private final @Nullable Frame maker;
  private final @Nullable ObjectCreationExpr creation;
  private final Map<Variable, Cell> fields = new HashMap<>();

  /** The frame of the constructor that made it; null while that is not known. */
  @Nullable Frame construction;

  /** For one that stands for a variable's value: how to work that out. */
  @Nullable Cell source;

  /** The object as its constructor leaves it. Later writes must not show in what that works out. */
  @Nullable Instance pristine;

  /** Whether the run has seen it made, and so every call that configures it. */
  boolean isMadeInSight;

  /** Any object of the type. */
  Instance(TypeName type) {
    this(type, null, null);
  }

  Instance(TypeName type, @Nullable Frame maker, @Nullable ObjectCreationExpr creation) {
    this.type = type;
    this.maker = maker;
    this.creation = creation;
  }

  TypeName type() {
    return type;
  }

  /** The frame in which it was made, whose variables an inner class sees. */
  @Nullable Frame maker() {
    return maker;
  }

  @Nullable ObjectCreationExpr creation() {
    return creation;
  }

  Map<Variable, Cell> fields() {
    return fields;
  }

  /** Whether the field or the method of this declaration is one of this object's. */
  boolean has(Node declaration) {
    Node body = Branches.enclosing(declaration, ObjectCreationExpr.class::isInstance).orElse(null);
    return body != null ? Code.isSame(body, creation) : has(Member.of(declaration));
  }

  boolean has(Member member) {
    return type.ancestry().stream().anyMatch(header -> Code.isSame(header.type(), member.type()));
  }

  /** The methods of its class that a call can mean, an anonymous class's first. */
  List<CallableDeclaration<?>> methodsFor(Node call) {
    List<CallableDeclaration<?>> own = new ArrayList<>();
    for (Node member : creation == null ? List.<Node>of() : creation.getChildNodes()) {
      if (member instanceof MethodDeclaration method
          && method.getNameAsString().equals(Calls.calledName(call))) {
        own.add(method);
      }
    }
    return own.isEmpty() ? Program.callees(call, type) : own;
  }

  /** The object that this one stands for. Variables that only hand each other on hold none. */
  Optional<Instance> held() {
    Set<Instance> passed = new LinkedHashSet<>();
    Instance at = this;
    while (passed.add(at)) {
      if (at.source == null || !(at.source.get().content() instanceof Instance next)) {
        return passed.stream().skip(1).findFirst();
      }
      at = next;
    }
    return Optional.empty();
  }
}

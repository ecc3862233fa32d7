package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the classes below a type, and their overrides. */
final class Subtypes {
  /** The most subtypes that a search goes through. */
  static final int MOST = 200;

  private Subtypes() {}

  /** The type itself, and all below it. Anonymous classes count. */
  static Search<JavaType> familyOf(JavaType top) {
    return top.remember(Subtypes.class, () -> search(top));
  }

  /** {@code receiver} is the declared type, where that is known. */
  static Search<Procedure> implementations(List<Procedure> declared, @Nullable Type receiver) {
    Set<Procedure> found = new LinkedHashSet<>();
    for (Procedure method : declared) {
      if (method.hasBody()) {
        found.add(method);
      }
      if (NodeSpan.nodeOf(method.span()) instanceof MethodDeclaration written
          && !written.isStatic()
          && !written.isPrivate()
          && !written.isFinal()) {
        JavaType top =
            receiver instanceof JavaType own && own.isA(method.owner())
                ? own
                : (JavaType) method.owner();
        Search<JavaType> family = familyOf(top);
        if (family instanceof Search.Stopped<JavaType> stopped) {
          return new Search.Stopped<>(stopped.cutoff());
        }
        for (JavaType below : ((Search.Complete<JavaType>) family).found()) {
          List<Procedure> own =
              Methods.declaredIn(below, Member.Kind.METHOD, method.name())
                  .filter(other -> other.hasBody() && Methods.overrides(other, method))
                  .toList();
          found.addAll(
              own.isEmpty() && !method.hasBody()
                  ? Generated.method(below, method.name(), method.parameters().size()).stream()
                      .toList()
                  : own);
        }
      }
    }
    return Search.of(List.copyOf(found));
  }

  private static Search<JavaType> search(JavaType top) {
    List<JavaType> family = new ArrayList<>(List.of(top));
    for (int i = 0; i < family.size(); i++) {
      JavaType above = family.get(i);
      JavaFile.InSight files =
          above.isLocal() ? JavaFile.InSight.only() : above.file().extending(above.name());
      if (files.complete()) {
        files.files().stream()
            .flatMap(file -> candidatesIn(file, above))
            .filter(below -> !family.contains(below) && below.isA(above))
            .forEach(family::add);
      }
      if (!files.complete() || family.size() - 1 > MOST) {
        return Search.stopped(
            new NodeSpan(top.header().orElseThrow()),
            top.name()
                + " has more than "
                + MOST
                + " subtypes"
                + (above.file().hasCopies() ? ", or a copy in another module" : ""));
      }
    }
    return Search.of(family);
  }

  private static Stream<JavaType> candidatesIn(JavaFile file, JavaType above) {
    String name = above.name();
    Stream<JavaType> members =
        file.members().stream()
            .filter(
                one -> one.kind() == Member.Kind.HEADER && one.type().supertypes().contains(name))
            .map(JavaType::declaring);
    Stream<Node> anonymous =
        file.mentioning(name, at -> file.tokens().beginsAnonymousClass(at)).stream()
            .flatMap(member -> member.findAll(ObjectCreationExpr.class).stream())
            .filter(made -> made.getAnonymousClassBody().isPresent())
            .map(Node.class::cast);
    Stream<Node> constants =
        above
            .parts(Member.Kind.ENUM_CONSTANT)
            .flatMap(part -> part.syntax().stream())
            .filter(constant -> ((EnumConstantDeclaration) constant).getClassBody().isNonEmpty());
    return Stream.concat(members, Stream.concat(anonymous, constants).map(JavaType::local));
  }
}

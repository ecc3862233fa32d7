package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.TypeOutline;
import java.util.List;
import java.util.stream.Stream;

/** Finds the types that a class is declared to extend or implement. */
final class Supertypes {
  private Supertypes() {}

  static List<Type> declared(JavaType type, TypeOutline outline) {
    return outline.supertypes().stream()
        .map(
            name ->
                type.member()
                    .flatMap(header -> TypeName.supertypeOf(header, name))
                    .<Type>map(JavaType::declaring)
                    .orElse(new OutsideType(name)))
        .toList();
  }

  static List<Type> ofLocal(Node local) {
    return local instanceof EnumConstantDeclaration
        ? List.of(JavaType.declaring(Member.of(local)))
        : writtenSupertypes(local)
            .map(written -> JavaType.named(TypeName.of(written), local))
            .toList();
  }

  private static Stream<ClassOrInterfaceType> writtenSupertypes(Node declaration) {
    return declaration.getChildNodes().stream()
        .filter(ClassOrInterfaceType.class::isInstance)
        .map(ClassOrInterfaceType.class::cast);
  }
}

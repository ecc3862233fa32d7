package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.Type;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import java.util.List;
import java.util.Optional;

/**
 * A type as one file spells it.
 *
 * @param name without type arguments: {@code Retryer}, {@code Retryer.Default}
 */
public record TypeName(String name, JavaFile in) {

  public static TypeName of(Type type) {
    String name =
        type instanceof ClassOrInterfaceType named ? named.getNameWithScope() : Code.type(type);
    return new TypeName(name, Member.of(type).file());
  }

  /** The type that declares the member; for a header, the type itself. */
  public static TypeName declaring(Member member) {
    return new TypeName(member.type().symbol(), member.file());
  }

  public String simple() {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** Empty unless the type is declared in sight. */
  public Optional<Member> header() {
    return ancestry().stream().findFirst();
  }

  /** Its header, then those of its supertypes that are in sight, nearest first. */
  public List<Member> ancestry() {
    return in.remember(this, () -> TypeLookup.ancestry(this));
  }

  /** The header of one of the supertypes that a type's outline names, if it is in sight. */
  public static Optional<Member> supertypeOf(Member header, String name) {
    return TypeLookup.supertype(header, name);
  }

  /** The headers of the types below it. */
  public List<Member> subtypes() {
    return header()
        .map(top -> top.file().remember(top, () -> TypeLookup.subtypes(top)))
        .orElse(List.of());
  }

  /** Whether it has this simple name, or a supertype that has. */
  public boolean isA(String type) {
    return simple().equals(type)
        || ancestry().stream().anyMatch(header -> header.type().supertypes().contains(type));
  }
}

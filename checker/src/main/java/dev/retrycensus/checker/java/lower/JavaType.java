package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.java.index.TypeOutline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A class, an interface, an enum or a record of the tree; local and anonymous ones too. */
final class JavaType implements Type {
  private static final Memo<Node, JavaType> LOCAL = new Memo<>(JavaType::new);

  private final JavaFile file;
  private final TypeOutline outline;

  /** The declaration or the construction that has the body of a local class; else null. */
  private final @Nullable Node local;

  private final List<Part> parts;
  private final Map<Object, Object> remembered = new HashMap<>();
  private @Nullable List<JavaType> ancestry;

  private JavaType(JavaFile file, TypeOutline outline) {
    this.file = file;
    this.outline = outline;
    local = null;
    parts =
        file.members().stream()
            .filter(member -> Code.isSame(member.type(), outline))
            .map(member -> new Part(member, null))
            .toList();
  }

  private JavaType(Node local) {
    this.local = local;
    file = Member.of(local).file();
    outline = Member.of(local).type();
    parts =
        local.getChildNodes().stream()
            .filter(BodyDeclaration.class::isInstance)
            .sorted(Comparator.comparing(Syntax::begin))
            .map(Part::of)
            .toList();
  }

  static JavaType declaring(Member member) {
    return member.file().remember(member.type(), () -> new JavaType(member.file(), member.type()));
  }

  /** Of a local class's declaration, or of a construction or an enum's constant with a body. */
  static JavaType local(Node withBody) {
    return LOCAL.of(withBody);
  }

  /** The innermost class whose body holds the code. */
  static JavaType around(Node code) {
    for (Node inner = code; inner != null; inner = Syntax.parent(inner)) {
      Node outer = Syntax.parent(inner);
      boolean isComponent = inner instanceof Parameter && outer instanceof RecordDeclaration;
      if (outer != null
          && !(outer instanceof Statement)
          && (inner instanceof BodyDeclaration || (isComponent && outer.hasParentNode()))) {
        return local(outer);
      }
    }
    return declaring(Member.of(code));
  }

  /** What a type's name means where {@code use} stands. */
  static Type named(TypeName name, Node use) {
    Member user = Member.of(use);
    for (TypeDeclaration<?> near :
        user.remember(TypeDeclaration.class, () -> user.findAll(TypeDeclaration.class))) {
      if (near.hasParentNode() && near.getNameAsString().equals(name.name())) {
        return local(near);
      }
    }
    return name.header().<Type>map(JavaType::declaring).orElse(new OutsideType(name.simple()));
  }

  @Override
  public String name() {
    if (local == null) {
      return outline.name();
    }
    return local instanceof TypeDeclaration<?> named
        ? named.getNameAsString()
        : supertypes().get(0).name();
  }

  @Override
  public boolean hasSource() {
    return true;
  }

  @Override
  public List<String> lineage() {
    return remember(
        "lineage",
        () ->
            Stream.concat(
                    ancestry().stream().map(JavaType::name),
                    outsideSupertypes().flatMap(type -> type.lineage().stream()))
                .distinct()
                .toList());
  }

  @Override
  public boolean isLineageKnown() {
    return outsideSupertypes().allMatch(Type::isLineageKnown);
  }

  @Override
  public boolean isA(Type other) {
    return other instanceof JavaType own
        ? equals(own) || ancestry().contains(own)
        : lineage().contains(other.name()) || other.name().equals("Object");
  }

  @Override
  public List<Declaration.Annotation> annotations() {
    return remember("annotations", () -> Declarations.annotationsOf(header().orElse(null)));
  }

  @Override
  public Optional<Type> outer() {
    if (local != null) {
      return Optional.of(
          local.hasParentNode()
              ? around(local.getParentNode().orElseThrow())
              : declaring(Member.of(local)));
    }
    return file.members().stream()
        .filter(member -> Code.isSame(member.type(), outline.outer()))
        .findFirst()
        .map(JavaType::declaring);
  }

  @Override
  public List<Field> fields() {
    return remember(
        "fields",
        () -> {
          List<Field> fields = new ArrayList<>();
          for (Parameter component : components()) {
            fields.add(
                new JavaField(this, Part.of(header().orElseThrow()), component.getNameAsString()));
          }
          for (Part part : parts) {
            if (part.kind() == Member.Kind.FIELD || part.kind() == Member.Kind.ENUM_CONSTANT) {
              part.names().forEach(name -> fields.add(new JavaField(this, part, name)));
            }
          }
          return fields;
        });
  }

  @Override
  public List<Declaration> properties() {
    Stream<? extends Declaration> own =
        isInterface()
            ? ancestry().stream()
                .flatMap(type -> type.parts(Member.Kind.METHOD))
                .flatMap(part -> part.syntax().stream())
                .filter(MethodDeclaration.class::isInstance)
                .map(JavaProcedure::of)
                .filter(method -> !method.hasBody() && method.parameters().isEmpty())
            : ancestry().stream()
                .flatMap(type -> type.fields().stream())
                .filter(field -> !field.isStatic());
    return own.map(Declaration.class::cast).toList();
  }

  @Override
  public Optional<Field> field(String name) {
    return remember(
        List.of("field", name),
        () ->
            ownField(name)
                .or(
                    () ->
                        ancestry().stream()
                            .flatMap(type -> type.ownField(name).stream())
                            .findFirst()));
  }

  @Override
  public List<Procedure> dispatch(Callee callee, int arguments) {
    return remember(List.of(callee, arguments), () -> Methods.dispatch(this, callee, arguments));
  }

  @Override
  public List<Procedure> constructors() {
    return Methods.constructors(this, null, -1);
  }

  @Override
  public List<Procedure> callbacks() {
    return remember("callbacks", () -> Methods.callbacks(this));
  }

  @Override
  public List<Procedure> annotatedWith(String annotation) {
    return remember(
        List.of("annotated", annotation),
        () ->
            ancestry().stream()
                .flatMap(type -> type.parts(Member.Kind.METHOD))
                .filter(part -> part.mayMention(annotation))
                .flatMap(part -> part.syntax().stream())
                .map(JavaProcedure::of)
                .filter(method -> method.annotation(annotation).isPresent())
                .toList());
  }

  @Override
  public List<Procedure> methods(Predicate<String> name) {
    return ancestry().stream()
        .flatMap(type -> type.parts(Member.Kind.METHOD))
        .filter(part -> part.names().stream().anyMatch(name))
        .flatMap(part -> part.syntax().stream())
        .filter(MethodDeclaration.class::isInstance)
        .map(JavaProcedure::of)
        .filter(Procedure::hasBody)
        .toList();
  }

  @Override
  public boolean isFunctional() {
    return remember("functional", () -> isInterface() && Methods.hasOneAbstract(this));
  }

  JavaFile file() {
    return file;
  }

  boolean isLocal() {
    return local != null;
  }

  boolean isInterface() {
    return local == null && outline.kind() == TypeOutline.Kind.INTERFACE;
  }

  boolean isEnum() {
    return local == null && outline.kind() == TypeOutline.Kind.ENUM;
  }

  /** The member that declares it, unless it is a local class. */
  Optional<Member> member() {
    return parts(Member.Kind.HEADER).filter(part -> local == null).map(Part::home).findFirst();
  }

  /** Its declaration; for an anonymous class, the code that makes it. */
  Optional<Node> header() {
    return local != null ? Optional.of(local) : member().flatMap(Member::syntax);
  }

  List<Parameter> components() {
    return (local != null || outline.kind() == TypeOutline.Kind.RECORD)
            && header().orElse(null) instanceof RecordDeclaration record
        ? record.getParameters()
        : List.of();
  }

  List<Part> parts() {
    return parts;
  }

  Stream<Part> parts(Member.Kind kind) {
    return parts.stream().filter(part -> part.kind() == kind);
  }

  Optional<JavaType> superclass() {
    return supertypes().stream()
        .filter(type -> type instanceof JavaType own && !own.isInterface() && !own.equals(this))
        .map(JavaType.class::cast)
        .findFirst();
  }

  /** It and the types of the tree above it: classes before interfaces, and the nearest first. */
  List<JavaType> ancestry() {
    if (ancestry == null) {
      List<JavaType> all = new ArrayList<>(List.of(this));
      for (int i = 0; i < all.size(); i++) {
        for (Type above : all.get(i).supertypes()) {
          if (above instanceof JavaType own && !all.contains(own)) {
            all.add(own);
          }
        }
      }
      all.subList(1, all.size()).sort(Comparator.comparing(JavaType::isInterface));
      ancestry = all;
    }
    return ancestry;
  }

  Stream<Type> outsideSupertypes() {
    return ancestry().stream()
        .flatMap(type -> type.supertypes().stream())
        .filter(type -> !type.hasSource());
  }

  @SuppressWarnings("unchecked") // A question has one type of answer.
  <T> T remember(Object question, Supplier<T> work) {
    T answer = (T) remembered.get(question);
    if (answer == null) {
      answer = work.get();
      remembered.put(question, answer);
    }
    return answer;
  }

  private Optional<Field> ownField(String name) {
    return fields().stream().filter(field -> field.name().equals(name)).findFirst();
  }

  private List<Type> supertypes() {
    return remember(
        "supertypes",
        () -> local == null ? Supertypes.declared(this, outline) : Supertypes.ofLocal(local));
  }
}

package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.words.Words;
import dev.retrycensus.registry.Lifetime;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether a field outlives the process, by how its type is mapped or saved. */
final class Storage {
  private static final Pattern MAPPED =
      Pattern.compile("Entity|Table|Document|Column|Embeddable|MappedSuperclass|DynamoD[bB]\\w+");
  private static final Pattern STORE =
      Pattern.compile(".*(Dao|DAO|Repository|Mapper|Store)\\.java");
  private static final Set<String> SAVES = Words.set("save insert update persist upsert create");

  private final Workspace workspace;

  Storage(Workspace workspace) {
    this.workspace = workspace;
  }

  /** {@code own} says that the field is one of the object whose code uses it. */
  Suggestion ofField(String name, Node field, boolean own) {
    Member member = Member.of(field);
    String type = member.type().name();
    Optional<String> mapping =
        Stream.concat(Stream.of(member), member.file().declaring(Member.Kind.HEADER, type).stream())
            .flatMap(declared -> declared.findAll(AnnotationExpr.class).stream())
            .map(annotation -> annotation.getName().getIdentifier())
            .filter(MAPPED.asMatchPredicate())
            .map(annotation -> "has @" + annotation)
            .findFirst()
            .or(() -> savedBy(type));
    if (mapping.isPresent()) {
      return new Suggestion(
          Lifetime.PERSISTED, name + " lives in " + type + ", which " + mapping.get());
    }
    return own
        ? new Suggestion(
            Lifetime.PROCESS_LOCAL,
            name + " is a field of " + type + "; in-cycle if each operation makes its own")
        : new Suggestion(
            null,
            name
                + " lives in "
                + type
                + ": persisted if that is stored, else process-local or in-cycle");
  }

  private Optional<String> savedBy(String type) {
    return workspace.mentioning(SourceFile.Role.PRODUCTION, Set.of(type)).stream()
        .filter(file -> STORE.matcher(file.path()).matches())
        .flatMap(file -> workspace.java(file).mentioning(type).stream())
        .filter(member -> SAVES.contains(Words.of(member.name()).first()))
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

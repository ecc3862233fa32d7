package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.NormalAnnotationExpr;
import com.github.javaparser.ast.expr.SingleMemberAnnotationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithAnnotations;
import com.github.javaparser.ast.type.ArrayType;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.index.Code;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads the types and the annotations that declarations are written with. */
final class Declarations {
  private Declarations() {}

  /** {@code List} for {@code java.util.List<Long>}; empty where the code does not say. */
  static String typeName(com.github.javaparser.ast.type.Type type) {
    if (type instanceof ArrayType array) {
      return typeName(array.getComponentType()) + "[]";
    }
    if (type instanceof ClassOrInterfaceType named) {
      return named.getNameAsString().equals("var") ? "" : named.getNameAsString();
    }
    return type.isPrimitiveType() || type.isVoidType() ? Code.type(type) : "";
  }

  static Declaration.Parameter of(Parameter parameter) {
    return new Declaration.Parameter(
        parameter.getNameAsString(),
        typeName(parameter.getType()) + (parameter.isVarArgs() ? "[]" : ""),
        new NodeSpan(parameter),
        annotationsOf(parameter));
  }

  static List<Declaration.Annotation> annotationsOf(@Nullable Node declaration) {
    return declaration instanceof NodeWithAnnotations<?> annotated
        ? annotated.getAnnotations().stream().map(Declarations::of).toList()
        : List.of();
  }

  private static Declaration.Annotation of(AnnotationExpr annotation) {
    Map<String, String> attributes = new HashMap<>();
    BiConsumer<String, Expression> keep =
        (key, code) ->
            Program.constant(code).ifPresent(value -> attributes.put(key, value.toString()));
    if (annotation instanceof NormalAnnotationExpr named) {
      named.getPairs().forEach(pair -> keep.accept(pair.getNameAsString(), pair.getValue()));
    } else if (annotation instanceof SingleMemberAnnotationExpr single) {
      keep.accept("value", single.getMemberValue());
    }
    return new Declaration.Annotation(
        annotation.getName().getIdentifier(), attributes, new NodeSpan(annotation));
  }
}

package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CompactConstructorDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.BodyBuilder;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.FieldName;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.index.Member;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lowers one procedure. It keeps the variables that are in scope. */
final class Lowering {
  final BodyBuilder code;
  final StatementLowering statements;
  final ExpressionLowering expressions;
  final SwitchLowering switches;

  private final JavaProcedure procedure;
  private final @Nullable Node declaration;
  private final Deque<Map<String, Local>> scopes = new ArrayDeque<>();

  /** {@code declaration} is null if it cannot be parsed. */
  Lowering(JavaProcedure procedure, @Nullable Node declaration) {
    this.procedure = procedure;
    this.declaration = declaration;
    code = new BodyBuilder(procedure);
    statements = new StatementLowering(this);
    expressions = new ExpressionLowering(this);
    switches = new SwitchLowering(this);
    scopes.push(new HashMap<>());
    code.parameters().forEach(this::bind);
  }

  /** What a constructor does first: the superclass's constructor, then the initializers. */
  static void prologue(JavaType type, List<Local> arguments, BodyBuilder code, Span span) {
    type.superclass()
        .map(above -> Methods.constructors(above, null, arguments.size()))
        .ifPresent(targets -> code.call(ImpliedCallee.exactly(targets), null, arguments, span));
    initializers(type, code, span);
  }

  /** Each parameter goes into its field. */
  static void storeAll(List<Field> fields, BodyBuilder code) {
    for (int i = 0; i < code.parameters().size(); i++) {
      Field field = fields.get(i);
      code.add(
          new Instruction.StoreField(
              null, JavaFieldName.of(field), code.parameters().get(i), false, field.span()));
    }
  }

  private static void initializers(JavaType type, BodyBuilder code, Span span) {
    for (Part part : type.parts()) {
      if ((part.kind() == Member.Kind.FIELD || part.kind() == Member.Kind.INITIALIZER)
          && !part.isStatic()) {
        Procedure initializer = JavaProcedure.initializer(type, part);
        code.call(ImpliedCallee.exactly(List.of(initializer)), null, List.of(), span);
      }
    }
  }

  Body lower() {
    JavaType owner = procedure.owner();
    Span span = procedure.span();
    if (declaration instanceof FieldDeclaration field) {
      for (VariableDeclarator one : field.getVariables()) {
        one.getInitializer()
            .ifPresent(first -> initialize(one.getNameAsString(), expressions.value(first), one));
      }
    } else if (declaration instanceof EnumConstantDeclaration constant) {
      initialize(constant.getNameAsString(), expressions.construct(constant), constant);
    } else if (declaration instanceof ConstructorDeclaration constructor) {
      constructor(constructor.getBody().getStatements(), span);
    } else if (declaration instanceof LambdaExpr lambda && lambda.getExpressionBody().isPresent()) {
      Local result = expressions.value(lambda.getExpressionBody().get());
      code.add(new Instruction.Return(result, new NodeSpan(lambda.getBody())));
    } else if (declaration != null) {
      Branches.body(declaration).ifPresent(statements::lower);
      if (declaration instanceof CompactConstructorDeclaration) {
        storeAll(owner.fields(), code);
      }
    }
    return code.done();
  }

  Local declare(String name, String type) {
    return bind(code.local(name, type));
  }

  Optional<Local> local(String name) {
    for (Map<String, Local> scope : scopes) {
      if (scope.containsKey(name)) {
        return Optional.of(scope.get(name));
      }
    }
    return Optional.empty();
  }

  /** Whether names may also mean the variables of a procedure around this one. */
  boolean isNested() {
    return declaration != null && declaration.hasParentNode();
  }

  void scoped(Runnable work) {
    scopes.push(new HashMap<>());
    work.run();
    scopes.pop();
  }

  private Local bind(Local local) {
    scopes.element().put(local.name(), local);
    return local;
  }

  private void initialize(String name, Local value, Node at) {
    FieldName field = JavaFieldName.of(procedure.owner().field(name).orElseThrow());
    code.add(new Instruction.StoreField(null, field, value, false, new NodeSpan(at)));
  }

  private void constructor(List<Statement> body, Span span) {
    if (body.stream().noneMatch(Statement::isExplicitConstructorInvocationStmt)) {
      prologue(procedure.owner(), List.of(), code, span);
    }
    for (Statement statement : body) {
      if (statement instanceof ExplicitConstructorInvocationStmt delegation) {
        code.call(
            new JavaCallee(delegation),
            null,
            expressions.values(delegation.getArguments()),
            new NodeSpan(delegation));
        if (!delegation.isThis()) {
          initializers(procedure.owner(), code, span);
        }
      } else {
        statements.lower(statement);
      }
    }
  }
}

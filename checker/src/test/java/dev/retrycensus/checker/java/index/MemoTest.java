package dev.retrycensus.checker.java.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.github.javaparser.ast.expr.NameExpr;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class MemoTest {
  private final NameExpr ping = new NameExpr("ping");
  private final NameExpr pong = new NameExpr("pong");
  private final Memo<NameExpr, Boolean> sleeps = new Memo<>(this::findSleep);

  /** Each calls the other, and ping then sleeps. */
  private boolean findSleep(NameExpr method) {
    boolean isPing = method.equals(ping);
    boolean inCallee = sleeps.of(isPing ? pong : ping, false);
    return inCallee || isPing;
  }

  @Test
  void anAnswerThatRestedOnAProvisionalOneIsWorkedOutAnew() {
    assertThat(sleeps.of(ping, false)).isTrue();
    assertThat(sleeps.of(pong, false)).isTrue();
  }

  @Test
  void aQuestionThatThrowsLeavesNoAnswer() {
    AtomicBoolean isFirst = new AtomicBoolean(true);
    Memo<NameExpr, String> name =
        new Memo<>(
            node -> {
              if (isFirst.getAndSet(false)) {
                throw new IllegalStateException();
              }
              return node.getNameAsString();
            });
    assertThatIllegalStateException().isThrownBy(() -> name.of(ping, "meanwhile"));
    assertThat(name.of(ping, "meanwhile")).isEqualTo("ping");
  }
}

package dev.retrycensus.model;

import static dev.retrycensus.model.BudgetTest.DEADLINE;
import static dev.retrycensus.model.BudgetTest.UP_TO_500;
import static dev.retrycensus.model.BudgetTest.USED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.model.Admission.Objection;
import dev.retrycensus.model.Admission.Reason;
import dev.retrycensus.model.InterruptedRun.Completed;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ContinuationTest {
  private static final Completed EXPORTED = new Completed("sha:aa", "run-1");
  private static final InterruptedRun RUN =
      new InterruptedRun(
          "run-1",
          Set.of("worker-1"),
          USED,
          Map.of("export", EXPORTED),
          Map.of("import", "sha:bb"));

  private String predecessor = "run-1";
  private String repair = "smaller batches";
  private String worker = "worker-2";
  private Budget budget = USED;
  private Map<String, Completed> carried = RUN.completed();
  private Map<String, String> planned = Map.of("import", "sha:cc", "verify", "sha:bb");

  private Admission admit() {
    return new Continuation(predecessor, repair, UP_TO_500, worker, budget, carried, planned)
        .admitAfter(RUN);
  }

  private void assertRefused(Reason reason, String subject) {
    assertThat(admit()).isEqualTo(new Admission.Refused(List.of(new Objection(reason, subject))));
  }

  @Test
  void aFaithfulContinuationIsAdmitted() {
    assertThat(admit()).isEqualTo(new Admission.Admitted());
    budget =
        new Budget(DEADLINE.minusSeconds(1), new BigDecimal("500"), USED.spent(), BigDecimal.ZERO);
    assertThat(admit()).isEqualTo(new Admission.Admitted());
  }

  @Test
  void anotherPredecessor() {
    predecessor = "run-0";
    assertRefused(Reason.WRONG_PREDECESSOR, "run-0");
  }

  @Test
  void noRepair() {
    repair = " ";
    assertRefused(Reason.NO_REPAIR, "run-1");
  }

  @Test
  void aMissingRecord() {
    carried = Map.of();
    assertRefused(Reason.RECORD_MISSING, "export");
  }

  @Test
  void aChangedRecord() {
    carried = Map.of("export", new Completed("sha:ff", "run-1"));
    assertRefused(Reason.RECORD_CHANGED, "export");
  }

  @Test
  void aRelabelledRecord() {
    carried = Map.of("export", new Completed("sha:aa", "run-2"));
    assertRefused(Reason.RECORD_RELABELLED, "export");
  }

  @Test
  void aRecordOfWorkThatWasNeverDone() {
    carried = Map.of("export", EXPORTED, "import", EXPORTED);
    assertRefused(Reason.RECORD_UNKNOWN, "import");
  }

  @Test
  void aCompletedStepRunAgain() {
    planned = Map.of("export", "sha:dd");
    assertRefused(Reason.RECORD_RUN_AGAIN, "export");
  }

  @Test
  void aFailedAttemptReplayedUnchanged() {
    planned = Map.of("import", "sha:bb");
    assertRefused(Reason.FAILED_ATTEMPT_UNCHANGED, "import");
  }

  @Test
  void aReusedWorker() {
    worker = "worker-1";
    assertRefused(Reason.WORKER_REUSED, "worker-1");
  }

  @Test
  void aLaterDeadline() {
    budget = new Budget(DEADLINE.plusSeconds(1), USED.cap(), USED.reported(), USED.uncertain());
    assertRefused(Reason.DEADLINE_EXTENDED, "2030-06-01T12:00:01Z");
  }

  @Test
  void droppedUncertainSpending() {
    budget = Budget.of(DEADLINE, USED.cap()).spend(USED.reported());
    assertRefused(Reason.SPENDING_DROPPED, "128.20996350");
  }

  @Test
  void aCapAboveTheAuthorizedOne() {
    budget = new Budget(DEADLINE, new BigDecimal("501"), USED.reported(), USED.uncertain());
    assertRefused(Reason.CAP_NOT_AUTHORIZED, "501");
  }

  @Test
  void everyObjectionIsListedInOrder() {
    worker = "worker-1";
    carried = Map.of("export", EXPORTED, "b", EXPORTED, "a", EXPORTED);
    assertThat(((Admission.Refused) admit()).objections())
        .containsExactly(
            new Objection(Reason.RECORD_UNKNOWN, "a"),
            new Objection(Reason.RECORD_UNKNOWN, "b"),
            new Objection(Reason.WORKER_REUSED, "worker-1"));
  }
}

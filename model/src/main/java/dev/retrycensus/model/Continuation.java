package dev.retrycensus.model;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.retrycensus.model.Admission.Objection;
import dev.retrycensus.model.Admission.Reason;
import dev.retrycensus.model.InterruptedRun.Completed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A proposal to carry on with interrupted work: it keeps what was done and renews no budget.
 *
 * @param predecessor the id of the run that it continues
 * @param repair what was changed so that the failure does not recur
 * @param authorization the permission under which it spends
 * @param worker who will do the work
 * @param budget the budget that it starts with, earlier spending included
 * @param carried the completed records that it takes over, by the step's name
 * @param planned a digest of the input of each step that it will attempt, by the step's name
 */
public record Continuation(
    String predecessor,
    String repair,
    Budget.Authorization authorization,
    String worker,
    Budget budget,
    Map<String, Completed> carried,
    Map<String, String> planned) {

  public Continuation {
    requireNonNull(predecessor, "predecessor");
    requireNonNull(repair, "repair");
    requireNonNull(authorization, "authorization");
    requireNonNull(worker, "worker");
    requireNonNull(budget, "budget");
    carried = Map.copyOf(carried);
    planned = Map.copyOf(planned);
  }

  /** Judges this proposal against what the interrupted run left behind. */
  public Admission admitAfter(InterruptedRun run) {
    List<Objection> objections = new ArrayList<>();
    checkNames(run, objections);
    checkRecords(run, objections);
    checkPlan(run, objections);
    checkBudget(run.budget(), objections);
    objections.sort(comparing(Objection::reason).thenComparing(Objection::subject));
    return objections.isEmpty() ? new Admission.Admitted() : new Admission.Refused(objections);
  }

  private void checkNames(InterruptedRun run, List<Objection> objections) {
    if (!predecessor.equals(run.id())) {
      objections.add(new Objection(Reason.WRONG_PREDECESSOR, predecessor));
    }
    if (repair.isBlank()) {
      objections.add(new Objection(Reason.NO_REPAIR, run.id()));
    }
    if (run.workers().contains(worker)) {
      objections.add(new Objection(Reason.WORKER_REUSED, worker));
    }
  }

  private void checkRecords(InterruptedRun run, List<Objection> objections) {
    run.completed()
        .forEach(
            (step, original) -> {
              Completed copy = carried.get(step);
              if (copy == null) {
                objections.add(new Objection(Reason.RECORD_MISSING, step));
                return;
              }
              if (!copy.digest().equals(original.digest())) {
                objections.add(new Objection(Reason.RECORD_CHANGED, step));
              }
              if (!copy.run().equals(original.run())) {
                objections.add(new Objection(Reason.RECORD_RELABELLED, step));
              }
            });
    for (String step : carried.keySet()) {
      if (!run.completed().containsKey(step)) {
        objections.add(new Objection(Reason.RECORD_UNKNOWN, step));
      }
    }
  }

  private void checkPlan(InterruptedRun run, List<Objection> objections) {
    planned.forEach(
        (step, input) -> {
          if (run.completed().containsKey(step)) {
            objections.add(new Objection(Reason.RECORD_RUN_AGAIN, step));
          }
          if (input.equals(run.failed().get(step))) {
            objections.add(new Objection(Reason.FAILED_ATTEMPT_UNCHANGED, step));
          }
        });
  }

  private void checkBudget(Budget before, List<Objection> objections) {
    if (budget.deadline().isAfter(before.deadline())) {
      objections.add(new Objection(Reason.DEADLINE_EXTENDED, budget.deadline().toString()));
    }
    if (budget.spent().compareTo(before.spent()) < 0) {
      objections.add(new Objection(Reason.SPENDING_DROPPED, budget.spent().toPlainString()));
    }
    if (!authorization.covers(budget.cap())) {
      objections.add(new Objection(Reason.CAP_NOT_AUTHORIZED, budget.cap().toPlainString()));
    }
  }
}

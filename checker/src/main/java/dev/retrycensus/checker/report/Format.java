package dev.retrycensus.checker.report;

import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.registry.Labelled;
import java.io.IOException;
import java.io.Writer;

/** The formats of a check's report. One verdict can be written in any number of them. */
public enum Format implements Labelled {
  TEXT,
  JSON;

  /** Leaves {@code out} open. */
  public void write(Verdict verdict, Writer out) throws IOException {
    switch (this) {
      case TEXT -> TextReport.write(verdict, out);
      case JSON -> JsonReport.write(verdict, out);
    }
    out.flush();
  }

  @Override
  public String toString() {
    return label();
  }
}

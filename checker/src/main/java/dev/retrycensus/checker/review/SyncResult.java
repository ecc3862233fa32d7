package dev.retrycensus.checker.review;

import dev.retrycensus.checker.report.Text;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a sync did or, in a dry run, would do.
 *
 * @param repairs the changes to the registry
 * @param left the stale entries and changed values that need a person
 */
public record SyncResult(List<Item> repairs, List<Item> left, boolean dryRun) {
  public SyncResult {
    repairs = List.copyOf(repairs);
    left = List.copyOf(left);
  }

  /** One thing that happened, and lines that say more. Both quote the user's files. */
  public record Item(String summary, List<String> details) {
    public Item {
      details = List.copyOf(details);
    }

    static Item of(String summary, String... details) {
      return new Item(summary, List.of(details));
    }
  }

  /** Writes it for people, with nothing in it that could steer a terminal. */
  public void write(Writer out) throws IOException {
    for (Item item : Stream.concat(repairs.stream(), left.stream()).toList()) {
      out.write(Text.printable(item.summary()) + '\n');
      for (String detail : item.details()) {
        out.write("  " + Text.printable(detail) + '\n');
      }
    }
    String count = Text.count(repairs.size(), "repair");
    String done = dryRun ? "Would make " + count + "; nothing was written." : "Made " + count + ".";
    out.write(repairs.isEmpty() ? "Nothing to repair." : done);
    out.write(left.isEmpty() ? "\n" : " Left for review: " + left.size() + ".\n");
  }
}

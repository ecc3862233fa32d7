package dev.retrycensus.checker.report;

import dev.retrycensus.checker.discovery.Census;
import dev.retrycensus.checker.discovery.SetAside;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.source.LeftOut;
import dev.retrycensus.registry.Family;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Internal: a census for people, one line for each site. */
public final class ScanText {
  private ScanText() {}

  public static void write(Census census, boolean withSetAside, Writer out) throws IOException {
    Map<Family, Integer> counts = new EnumMap<>(Family.class);
    for (Site site : census.sites()) {
      counts.merge(site.family(), 1, Integer::sum);
      String kind = site.family().label() + " (" + site.form() + ")";
      line(out, place(site.path(), site.line(), site.column()) + kind + ": " + site.expression());
    }
    for (SetAside aside : withSetAside ? census.setAside() : List.<SetAside>of()) {
      String place = place(aside.path(), aside.line(), aside.column());
      line(out, place + "set aside (" + aside.rule() + "): " + aside.expression());
    }
    for (LeftOut left : withSetAside ? census.coverage().leftOut() : List.<LeftOut>of()) {
      String files = left.files() == 0 ? "" : ": " + Text.count(left.files(), "file");
      line(out, left.folder() + ": left out (" + left.reason().label() + ")" + files);
    }
    List<String> families = new ArrayList<>();
    counts.forEach((family, count) -> families.add(count + " " + family.label()));
    line(out, Text.coverage(census.coverage()));
    line(
        out,
        Text.count(census.sites().size(), "site")
            + (families.isEmpty() ? "." : ": " + String.join(", ", families) + "."));
  }

  private static String place(String path, int line, int column) {
    return path + ":" + line + ":" + column + ": ";
  }

  private static void line(Writer out, String text) throws IOException {
    out.write(Text.printable(text));
    out.write('\n');
  }
}

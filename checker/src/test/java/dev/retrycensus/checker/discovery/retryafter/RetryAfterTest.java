package dev.retrycensus.checker.discovery.retryafter;

import dev.retrycensus.checker.discovery.Sources;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetryAfterTest {
  @TempDir Path root;

  @Test
  void literalsInAnyCaseAndTheirVariants() {
    new Sources(root)
        .members(
            """
            void all() {
              use(response.getHeader("Retry-After")); // site: read
              use(response.headers().firstValue("retry-after")); // site: read
              use(headers.get("retry-after-ms")); // site: read
              use(headers.get("x-ms-retry-after-ms")); // site: read
              use("RETRY-AFTER".equalsIgnoreCase(name)); // site: read
              response.setHeader("Retry-After", "120"); // site: write
              builder.header("Retry-After", seconds); // site: write
              out.write("Retry-After: " + seconds); // site: write
              use(headers.get("Retry-Count"));
            }
            void parameter(@RequestHeader("Retry-After") String advice) {} // site: read
            """)
        .assertAsMarked();
  }

  @Test
  void constantsUnderAnyNameAcrossFiles() {
    new Sources(root)
        .file(
            "shop/Names.java",
            """
            package shop;
            public interface Names {
              String COME_BACK = "Retry-After"; // aside: declaration
              String RETRY_AFTER = "retry.after.setting";
            }
            """)
        .file("shop/Other.java", "package shop; class Other { static String COME_BACK = \"x\"; }")
        .file(
            "shop/Client.java",
            """
            package shop;
            import static shop.Names.COME_BACK;
            class Client {
              void all() {
                use(headers.get(COME_BACK)); // site: read
                headers.put(Names.COME_BACK, "1"); // site: write
                use(headers.get(Other.COME_BACK));
                use(settings.get(Names.RETRY_AFTER));
                use(headers.get(HttpHeaders.RETRY_AFTER)); // site: read
                use(headers.get(HttpHeader.RETRY_AFTER.asString())); // site: read
              }
            }
            """)
        .assertAsMarked();
  }

  @Test
  void aConstantThatCopiesAnotherNamesTheHeaderToo() {
    new Sources(root)
        .file("A.java", "class A { static final String COME_BACK = \"Retry-After\"; }")
        .file("B.java", "class B { static final String LATER = A.COME_BACK; }")
        .file("C.java", "class C { static final String H = HttpHeaders.RETRY_AFTER; }")
        .file("Topic.java", "enum Topic { RETRY_AFTER }")
        .file("Page.java", "enum Page { ADVICE(Topic.RETRY_AFTER) }")
        .members(
            """
            void all() {
              use(headers.get(B.LATER)); // site: read
              use(headers.get(C.H)); // site: read
              use(Page.ADVICE);
            }
            """)
        .assertAsMarked();
  }

  @Test
  void documentationTablesLogsAndCommentsAreNone() {
    new Sources(root)
        .members(
            """
            static final Set<String> KNOWN = Set.of("Age", "Retry-After"); // aside: header-table
            /** Honours Retry-After. */
            @ApiResponse(headers = @Header(name = "Retry-After")) // aside: documentation
            void all() {
              log.warn("no {}", HttpHeaders.RETRY_AFTER); // aside: message
              log.warn("bad Retry-After value");
              throw new IOException("Retry-After: " + value); // aside: message
            }
            """)
        .assertAsMarked();
  }
}

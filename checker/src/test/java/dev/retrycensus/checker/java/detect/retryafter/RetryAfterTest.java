package dev.retrycensus.checker.java.detect.retryafter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.discovery.Site;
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
  void aListThatIsSearchedIsRead() {
    new Sources(root)
        .members(
            """
            static final List<String> ADVICE = List.of("Retry-After", "X-RateLimit-Reset"); // site: read
            static final String[] HINTS = {"Retry-After", "X-Wait"}; // site: read
            static final String[] KNOWN = {"Retry-After", "Age"}; // aside: header-table
            void all() {
              for (String hint : HINTS) use(reply.header(hint));
              use(firstHeader(reply, List.of("Retry-After", "X-Wait"))); // site: read
              use(Stream.of("retry-after-ms", "Retry-After").map(reply::header)); // site: read, read
              cors.setExposedHeaders(List.of("Retry-After", "RateLimit-Reset")); // aside: header-table
              cors.addExposedHeader("Retry-After"); // aside: header-table
            }
            """)
        .assertAsMarked();
  }

  @Test
  void onlyAPlainWriteIsAWrite() {
    new Sources(root)
        .members(
            """
            Object all(Response.Builder b) {
              use(header(reply, "Retry-After")); // site: read
              use(new Lookup(reply, "Retry-After")); // site: read
              use(reply.header("Retry-After", fallback).trim()); // site: read
              use(replies.map(r -> r.header("Retry-After", "1"))); // site: read
              use(headers.remove("Retry-After")); // site: read
              use(line.startsWith(HttpHeaders.RETRY_AFTER + ":")); // site: read
              headers.remove("Retry-After"); // site: write
              headers.computeIfAbsent("Retry-After", k -> new ArrayList<>()).add("5"); // site: write
              use(Map.of("Age", "1", "Retry-After", seconds)); // site: write
              use(b.header("Retry-After", "5")); // site: write
              use(ResponseEntity.status(429).header("Retry-After", "5")); // site: write
              use(ok().header("Retry-After", "5").build()); // site: write
              return reply.header("Retry-After", "1"); // site: read
            }
            """)
        .assertAsMarked();
  }

  @Test
  void linesOfAResponseAndPatternsForThem() {
    new Sources(root)
        .members(
            """
            static final String PREFIX = "Retry-After: "; // site: read
            static final String SECONDS = "(?i)retry-after:\\\\s*(\\\\d+)"; // site: read
            void all() {
              use(Pattern.compile("^Retry-After: (.*)")); // site: read
              use(text.contains("Retry-After: 0")); // site: read
              out.write(String.format("Retry-After: %d\\r\\n", seconds)); // site: write
              out.write("HTTP/1.1 503 Busy\\r\\nRetry-After: 5\\r\\n\\r\\n".getBytes()); // site: write
              log.warn(String.format("Retry-After: %d", seconds)); // aside: message
              use("Retry-After: the server sent none");
            }
            """)
        .assertAsMarked();
  }

  @Test
  void aTextBlockCountsInAFileThatMentionsTheHeader() {
    String block = "\"\"\"\n  HTTP/1.1 503 Busy\n  Retry-After: 5\n  \"\"\"";

    Sources sources =
        new Sources(root)
            .members("int retryAfter; String busy = " + block + ";")
            .file("Other.java", "class Other { String busy = " + block + "; }");

    assertThat(sources.census().sites()).extracting(Site::form).containsExactly("write");
  }

  @Test
  void theHeadersClassInPekkoAndAkka() {
    new Sources(root)
        .file(
            "Route.java",
            """
            import org.apache.pekko.http.javadsl.model.headers.RetryAfter;
            class Route {
              Object sent = reply.addHeader(RetryAfter.create(5L)); // site: write
              Object seen = reply.getHeader(RetryAfter.class); // site: read
            }
            """)
        .members(
            """
            Object namesake = RetryAfter.create(5L);
            Object plain = reply.addHeader(RetryAfter.create(5L)); // site: write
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

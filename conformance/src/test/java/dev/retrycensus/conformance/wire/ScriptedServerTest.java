package dev.retrycensus.conformance.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.model.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ScriptedServerTest {
  private static final Settings GET = WireKit.builder().build().settings();
  private static final String ABC_SHA_256 =
      "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

  /** Sends text in which % is the path, and returns all that comes back. */
  private static String exchange(URI url, String text) throws IOException {
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(new InetSocketAddress(url.getHost(), url.getPort()));
      socket
          .getOutputStream()
          .write(text.replace("%", url.getPath()).replace("|", "\r\n").getBytes(ISO_8859_1));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      imf+3                | {Date=[Sun, 06 Nov 1994 08:49:37 GMT], Retry-After=[Sun, 06 Nov 1994 08:49:40 GMT]}
      rfc850+3             | {Date=[Sun, 06 Nov 1994 08:49:37 GMT], Retry-After=[Sunday, 06-Nov-94 08:49:40 GMT]}
      asctime+3            | {Date=[Sun, 06 Nov 1994 08:49:37 GMT], Retry-After=[Sun Nov  6 08:49:40 1994]}
      imf+3-no-date        | {Retry-After=[Sun, 06 Nov 1994 08:49:40 GMT]}
      skew-ahead-1h        | {Date=[Sun, 06 Nov 1994 09:49:37 GMT], Retry-After=[Sun, 06 Nov 1994 09:49:40 GMT]}
      date-age-skew-behind | {Date=[Sun, 06 Nov 1994 07:49:27 GMT], Retry-After=[Sun, 06 Nov 1994 07:49:40 GMT], Age=[10]}
      """)
  void scriptsWriteTheirDates(String name, String fields) {
    assertThat(((Reply.Answer) Take.scenario(name, GET).reply(0, Take.START)).fields())
        .hasToString(fields);
  }

  @Test
  void everyMeasuredScenarioKeepsItsName() throws IOException {
    List<String> names = new ArrayList<>(WireKit.builder().build().scenarios().keySet());
    names.addAll(WireKit.builder().method(Method.POST).build().scenarios().keySet());
    assertThat(RealTimeTest.attemptsOf(RealClient.CURL).keySet()).hasSize(47).isSubsetOf(names);
  }

  @Test
  void requestsAreCountedAndNotConnections() throws IOException {
    try (ScriptedServer server = ScriptedServer.start(Take.scenario("two-fields-1-3", GET))) {
      assertThat(server.url().getHost()).isEqualTo("127.0.0.1");
      assertThat(exchange(server.url(), "GET % HTTP/1.1||GET % HTTP/1.1||"))
          .containsSubsequence(
              "HTTP/1.1 503", "Retry-After: 1\r\nRetry-After: 3\r\n", "HTTP/1.1 200");
      assertThat(server.attempts()).extracting(Attempt::reused).containsExactly(false, true);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Content-Length: 3||abc",
        "Expect: 100-continue|content-length: 3||abc",
        "Transfer-Encoding: chunked||1;x=y|a|2|bc|0|Trailer: t||"
      })
  void aBodyHasOneDigestHoweverItIsFramed(String rest) throws IOException {
    try (ScriptedServer server = ScriptedServer.start(Take.scenario("zero", GET))) {
      String answer = exchange(server.url(), "POST % HTTP/1.1|IDEMPOTENCY-KEY:  k1 |" + rest);
      assertThat(answer).startsWith(rest.startsWith("Expect") ? "HTTP/1.1 100" : "HTTP/1.1 503");
      assertThat(server.attempts())
          .extracting(Attempt::request)
          .containsExactly(Request.of("POST", server.url().getPath(), ABC_SHA_256).withKey("k1"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "hello|",
        "GET /elsewhere HTTP/1.1||",
        "POST % HTTP/1.1|Content-Length: 9||abc",
        "POST % HTTP/1.1|Content-Length: -1||",
        "POST % HTTP/1.1|Transfer-Encoding: chunked||zz|"
      })
  void onlyAWholeRequestForThisScenarioCounts(String text) throws IOException {
    try (ScriptedServer server = ScriptedServer.start(Take.scenario("zero", GET))) {
      exchange(server.url(), text);
      assertThat(server.attempts()).isEmpty();
      assertThat(exchange(server.url(), "GET % HTTP/1.1||")).startsWith("HTTP/1.1 503");
    }
  }

  @ParameterizedTest
  @CsvSource({"get-close, true", "get-close-reused, false"})
  void theWarmUpIsNoAttemptAndStaysOpenOnlyForReuse(String name, boolean closes)
      throws IOException {
    try (ScriptedServer server = ScriptedServer.start(Take.scenario(name, GET))) {
      String answer = exchange(server.warmupUrl(), "GET % HTTP/1.1||");
      assertThat(answer).startsWith("HTTP/1.1 200");
      assertThat(answer.contains("Connection: close")).isEqualTo(closes);
      assertThat(server.attempts()).isEmpty();
    }
  }

  @Test
  void closingEndsASilenceAndFreesThePort() throws Exception {
    ScriptedServer server = ScriptedServer.start(Take.scenario("silent-body", GET));
    InetAddress host = InetAddress.getByName(server.url().getHost());
    try (Socket client = new Socket(Proxy.NO_PROXY)) {
      try (server) {
        client.connect(new InetSocketAddress(host, server.url().getPort()));
        client
            .getOutputStream()
            .write(("GET " + server.url().getPath() + " HTTP/1.1\r\n\r\n").getBytes(ISO_8859_1));
        assertThat(client.getInputStream().read()).isEqualTo('H');
      }
      assertThat(new String(client.getInputStream().readAllBytes(), ISO_8859_1))
          .endsWith("\r\n\r\n");
    }
    try (ServerSocket again = new ServerSocket(server.url().getPort(), 0, host)) {
      assertThat(again.isBound()).isTrue();
    }
  }
}

package dev.retrycensus.conformance.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.retrycensus.conformance.internal.ChildProcess;
import feign.Client;
import feign.Feign;
import feign.FeignException;
import feign.HeaderMap;
import feign.RequestLine;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;

/** Popular clients with their default retry settings, and no proxy. */
enum RealClient {
  HTTP_CLIENT_5("HttpClient 5") {
    @Override
    WireReport judge(WireKit.Builder kit, Method method) throws Exception {
      try (CloseableHttpClient http =
          HttpClients.custom().setRoutePlanner(new DefaultRoutePlanner(null)).build()) {
        return kit.build()
            .judge(
                (url, key) -> {
                  ClassicRequestBuilder request =
                      ClassicRequestBuilder.create(method.name()).setUri(url);
                  key.ifPresent(value -> request.addHeader(KEY, value));
                  if (method == Method.POST) {
                    request.setEntity(CommandSubject.BODY);
                  }
                  return http.execute(request.build(), response -> "status " + response.getCode());
                });
      }
    }
  },

  OKHTTP("OkHttp") {
    @Override
    WireReport judge(WireKit.Builder kit, Method method) throws Exception {
      OkHttpClient http = new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).build();
      return kit.build()
          .judge(
              (url, key) -> {
                okhttp3.Request.Builder request = new okhttp3.Request.Builder().url(url.toString());
                key.ifPresent(value -> request.header(KEY, value));
                if (method == Method.POST) {
                  request.post(RequestBody.create(CommandSubject.BODY.getBytes(UTF_8)));
                }
                try (Response response = http.newCall(request.build()).execute()) {
                  return "status " + response.code() + response.body().string();
                }
              });
    }
  },

  FEIGN("Feign") {
    @Override
    WireReport judge(WireKit.Builder kit, Method method) throws Exception {
      Api api =
          Feign.builder()
              .client(new Client.Proxied(null, null, Proxy.NO_PROXY))
              .target(feign.Target.EmptyTarget.create(Api.class));
      return kit.gaveUpOn(FeignException.class)
          .build()
          .judge(
              (url, key) ->
                  method == Method.GET
                      ? api.get(url)
                      : api.post(
                          url,
                          key.map(value -> Map.of(KEY, value)).orElse(Map.of()),
                          CommandSubject.BODY));
    }
  },

  CURL("curl") {
    @Override
    WireReport judge(WireKit.Builder kit, Method method) throws Exception {
      List<String> command =
          new ArrayList<>(
              List.of(
                  "curl",
                  "-q",
                  "--noproxy",
                  "*",
                  "-sSL",
                  "--retry",
                  "2",
                  "-w",
                  "status %{http_code}\\n"));
      if (method == Method.POST) {
        command.addAll(List.of("-d", "{body}", "-H", KEY + ": {key}"));
      }
      command.addAll(List.of("{warmup}", "{url}"));
      return kit.build().judge(command, Path.of("."));
    }
  };

  private static final String KEY = "Idempotency-Key";

  interface Api {
    @RequestLine("GET")
    String get(URI url);

    @RequestLine("POST")
    String post(URI url, @HeaderMap Map<String, String> headers, String body);
  }

  private final String title;

  RealClient(String title) {
    this.title = title;
  }

  abstract WireReport judge(WireKit.Builder kit, Method method) throws Exception;

  WireReport judge(Method method) throws Exception {
    return judge(WireKit.builder().method(method), method);
  }

  /** Returns the name with the version that is on the class path, or installed. */
  String nameAndVersion() {
    return switch (this) {
      case HTTP_CLIENT_5 -> "HttpClient " + versionOf(HttpClients.class);
      case OKHTTP -> "OkHttp " + versionOf(OkHttpClient.class);
      case FEIGN -> "Feign " + versionOf(Feign.class);
      case CURL -> "curl " + curlVersion().orElseThrow();
    };
  }

  /** Not every jar has a version in its manifest, but Maven puts one in each file's name. */
  private static String versionOf(Class<?> type) {
    String jar = type.getProtectionDomain().getCodeSource().getLocation().getPath();
    return jar.substring(jar.lastIndexOf('-') + 1, jar.lastIndexOf('.'));
  }

  /** Returns curl's version, or empty if it is not installed. */
  static Optional<String> curlVersion() {
    try (ChildProcess curl =
        ChildProcess.start(List.of("curl", "--version"), Path.of("."), Map.of())) {
      return Optional.of(new String(curl.output().readAllBytes(), UTF_8).split(" ", 3)[1]);
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return title;
  }
}

package dev.retrycensus.proof;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each AWS client is given keys, a region and an endpoint, so that it asks no other host. */
class ClientsTest {
  @TempDir Path root;

  @TestFactory
  Stream<DynamicTest> httpClient4() throws IOException {
    return new Grid(root, "org.apache.http.client.methods.HttpGet", "org.apache.http.impl.client.*")
        .ofClients(
            FailingServer.HANG_UP,
            """
            try (var client = HttpClients.custom()<<|.disableAutomaticRetries()>>
                <<|.setRetryHandler(new DefaultHttpRequestRetryHandler(6, false))|.setRetryHandler((e, tries, context) -> tries <= 2)>>.build()) {
              client.execute(new HttpGet(url));
            }
            """);
  }

  @TestFactory
  Stream<DynamicTest> httpClient5() throws IOException {
    return new Grid(
            root,
            "org.apache.hc.client5.http.classic.methods.HttpGet",
            "org.apache.hc.client5.http.impl.DefaultHttpRequestRetryStrategy",
            "org.apache.hc.client5.http.impl.classic.HttpClients",
            "org.apache.hc.core5.util.TimeValue")
        .ofClients(
            503,
            """
            try (var client = HttpClients.custom()
                <<|.disableAutomaticRetries()|.setRetryStrategy(new DefaultHttpRequestRetryStrategy(4, TimeValue.ofMilliseconds(1)))>>.build()) {
              client.execute(new HttpGet(url), response -> null);
            }
            """);
  }

  /** A POST with a body, since the JDK's connection sends a GET twice by itself. */
  @TestFactory
  Stream<DynamicTest> feign() throws IOException {
    return new Grid(root, "feign.*")
        .ofClients(
            FailingServer.HANG_UP,
            """
            interface Api { @RequestLine("POST /") void post(String body); }
            Feign.builder()<<|.retryer(Retryer.NEVER_RETRY)|.retryer(new Retryer.Default(1, 1, 3))>>.target(Api.class, url).post("a");
            """);
  }

  @TestFactory
  Stream<DynamicTest> awsSdk1() throws IOException {
    return new Grid(
            root,
            "com.amazonaws.ClientConfiguration",
            "com.amazonaws.auth.*",
            "com.amazonaws.client.builder.AwsClientBuilder.EndpointConfiguration",
            "com.amazonaws.retry.PredefinedRetryPolicies",
            "com.amazonaws.services.securitytoken.AWSSecurityTokenServiceClientBuilder")
        .ofClients(
            500,
            """
            AWSSecurityTokenServiceClientBuilder.standard()
                .withCredentials(new AWSStaticCredentialsProvider(new BasicAWSCredentials("dummy", "dummy")))
                .withEndpointConfiguration(new EndpointConfiguration(url, "eu-west-1"))
                <<|.withClientConfiguration(new ClientConfiguration().withMaxErrorRetry(1))|.withClientConfiguration(new ClientConfiguration().withMaxErrorRetry(0))|.withClientConfiguration(new ClientConfiguration().withRetryPolicy(PredefinedRetryPolicies.NO_RETRY_POLICY).withMaxErrorRetry(2))>>
                .build().getSessionToken();
            """);
  }

  @TestFactory
  Stream<DynamicTest> awsSdk2() throws IOException {
    Grid.nameReleases(root);
    return new Grid(
            root,
            "java.net.URI",
            "software.amazon.awssdk.auth.credentials.*",
            "software.amazon.awssdk.core.retry.*",
            "software.amazon.awssdk.regions.Region",
            "software.amazon.awssdk.services.sts.StsClient")
        .ofClients(
            500,
            """
            try (var client = StsClient.builder()
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("dummy", "dummy")))
                .region(Region.EU_WEST_1).endpointOverride(URI.create(url))
                .overrideConfiguration(o -> o.putHeader("a", "b")<<|.retryPolicy(RetryPolicy.none())|.retryStrategy(RetryMode.STANDARD)|.retryStrategy(r -> r.maxAttempts(2))>>)
                .build()) {
              client.getCallerIdentity();
            }
            """);
  }
}

import org.apache.curator.retry.RetryNTimes;
import org.apache.http.impl.client.HttpClients;
import reactor.core.publisher.Mono;

class Clients {
  Object policy() {
    return new RetryNTimes(3, 100);
  }

  Object operator(Mono<String> call) {
    return call.map(String::trim).retry(2).block();
  }

  Object client() {
    return HttpClients.custom().setUserAgent("shop").setRetryHandler(handler).build();
  }
}

package shop;

class Advice {
  void follow(Response response) throws InterruptedException {
    long seconds = Headers.secondsOrDate(response.getHeader("Retry-After"));
    Thread.sleep(1_000 * Math.min(seconds, 120));
  }

  void give(Response response) {
    response.setHeader("Retry-After", "120");
  }
}

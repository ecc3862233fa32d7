package shop;

class Advice {
  void read(Response response) throws InterruptedException {
    Thread.sleep(1_000 * Long.parseLong(response.getHeader("Retry-After")));
  }

  void write(Response response) {
    response.setHeader("Retry-After", "120");
  }
}

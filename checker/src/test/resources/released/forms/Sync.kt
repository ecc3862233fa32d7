class Sync(private val api: Api) {
  fun run(order: Order) = retry(3) { api.push(order) }
}

resilience4j.retry.instances.stock:
  enableExponentialBackoff: true
  maxAttempts: 4

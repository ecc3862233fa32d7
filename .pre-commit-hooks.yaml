- id: retry-census
  name: retry-census
  description: Fails when retry backoff in Java code has drifted from retry-census.json.
  language: script
  entry: retry-census check
  # A witness can cite any file, and deleting one is drift too.
  pass_filenames: false
  always_run: true

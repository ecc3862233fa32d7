name: retry-census
description: >-
  Fails when retry backoff in Java code has drifted from its registry, and annotates the lines.
  Builds the tool from source, so the runner needs JDK 17 or newer and Maven.

inputs:
  root:
    description: The tree to check, from the top of the workspace.
    default: .
  registry:
    description: The registry. The default is retry-census.json in the root.
    default: ''
  strict:
    description: Whether the backlog and accepted risks fail too; true or false.
    default: 'false'
  sarif:
    description: A file to write a SARIF report to. It is not written if there is no verdict.
    default: ''

runs:
  using: composite
  steps:
    - name: Check the retry census
      shell: bash
      # Through the environment, so that no input is read as shell code.
      env:
        CENSUS_ROOT: ${{ inputs.root }}
        CENSUS_REGISTRY: ${{ inputs.registry }}
        CENSUS_STRICT: ${{ inputs.strict }}
        CENSUS_SARIF: ${{ inputs.sarif }}
      run: |
        "$GITHUB_ACTION_PATH/retry-census" check --format=github \
          --strict="${CENSUS_STRICT:-false}" \
          ${CENSUS_REGISTRY:+"--registry=$CENSUS_REGISTRY"} \
          ${CENSUS_SARIF:+"--also=sarif=$CENSUS_SARIF"} \
          -- "${CENSUS_ROOT:-.}"

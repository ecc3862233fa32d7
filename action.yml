name: retry-census
description: >-
  Fails when retry backoff in Java code has drifted from its registry, annotates the lines, and
  writes what the change does to the retries into the job summary.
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
  warn:
    description: Whether findings are only warnings, for a roll-out; true or false.
    default: 'false'
  sarif:
    description: A file to write a SARIF report to. It is not written if there is no verdict.
    default: ''
  base:
    description: >-
      A revision, whose merge base the job summary compares with. Empty for no summary.
      The default is a pull request's target, or the commit before the push.
    default: ${{ github.base_ref || github.event.before }}

runs:
  using: composite
  steps:
    - name: Name the build
      id: build
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        key=$({ java -version 2>&1; find pom.xml ./*/pom.xml ./*/src/main -type f -exec cksum {} +; } |
          sort | git hash-object --stdin)
        echo "key=retry-census-$RUNNER_OS-$RUNNER_ARCH-$key" >>"$GITHUB_OUTPUT"
        echo "folder=$(pwd -P)/target/launcher" >>"$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.build.outputs.key }}
        path: ${{ steps.build.outputs.folder }}

    - name: Build the tool, unless it was cached
      shell: bash
      env:
        CENSUS_CACHED: ${{ steps.cache.outputs.cache-hit }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        # The launcher goes by times, and a fresh checkout is newer than its cached jar.
        if [ "${CENSUS_CACHED:-}" = true ]; then
          find pom.xml ./*/pom.xml ./*/src/main -exec touch -r target/launcher/retry-census.jar {} +
        fi
        ./retry-census --version

    # Saved here, since a job that fails would save nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.build.outputs.key }}
        path: ${{ steps.build.outputs.folder }}

    - name: Sum up what the change does to the retries
      id: diff
      shell: bash
      # Through the environment, so that no input is read as shell code.
      env:
        CENSUS_ROOT: ${{ inputs.root }}
        CENSUS_REGISTRY: ${{ inputs.registry }}
        CENSUS_BASE: ${{ inputs.base }}
        CENSUS_BEFORE: ${{ github.event.before }}
      run: |
        base=$CENSUS_BASE root=${CENSUS_ROOT:-.} exact=false
        # The first push of a branch has a base of zeros.
        [ -n "${base//0/}" ] || exit 0

        in_root() { git -C "$root" "$@"; }
        has() { in_root cat-file -e -- "$1" 2>/dev/null; }
        fetch() { in_root fetch --quiet --no-tags --no-recurse-submodules "$@"; }

        if [ "$base" = "$CENSUS_BEFORE" ]; then
          exact=true
        elif [ "$base" = "${GITHUB_BASE_REF:-}" ]; then
          base=origin/$base
          # The target that was merged is the first parent; the event's base.sha can be older.
          # A shallow clone hides the parents from all but the commit's own text.
          if [[ $GITHUB_REF == refs/pull/*/merge && $(in_root rev-parse HEAD) == "$GITHUB_SHA" ]]; then
            base=$(in_root cat-file commit HEAD | awk '$1 == "parent" && !seen++ { print $2 }')
            exact=true
          fi
        fi

        if [ ! -d "$base" ]; then
          # One commit is enough for an exact base. A full clone must stay full for later steps.
          depth=
          if [ "$(in_root rev-parse --is-shallow-repository)" = true ]; then
            if $exact; then depth=--depth=1; else fetch --unshallow origin || true; fi
          fi
          if ! has "$base" && fetch $depth -- origin "${base#origin/}" && ! has "$base"; then
            base=$(in_root rev-parse FETCH_HEAD)
          fi
        fi

        "$GITHUB_ACTION_PATH/retry-census" diff --format=markdown --exact="$exact" \
          ${CENSUS_REGISTRY:+"--registry=$CENSUS_REGISTRY"} \
          -- "$base" "$root" >>"$GITHUB_STEP_SUMMARY" ||
          echo "::warning::retry-census could not compare with the base; the log says why"

    - name: Check the retry census
      id: check
      shell: bash
      env:
        CENSUS_ROOT: ${{ inputs.root }}
        CENSUS_REGISTRY: ${{ inputs.registry }}
        CENSUS_STRICT: ${{ inputs.strict }}
        CENSUS_WARN: ${{ inputs.warn }}
        CENSUS_SARIF: ${{ inputs.sarif }}
      run: |
        "$GITHUB_ACTION_PATH/retry-census" check --format=github \
          --strict="${CENSUS_STRICT:-false}" --warn="${CENSUS_WARN:-false}" \
          ${CENSUS_REGISTRY:+"--registry=$CENSUS_REGISTRY"} \
          ${CENSUS_SARIF:+"--also=sarif=$CENSUS_SARIF"} \
          -- "${CENSUS_ROOT:-.}"

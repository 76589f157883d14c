name: blast-gate
description: Show the blast radius of a pull request, and fail it when it breaks a reference or crosses the policy.
branding:
  icon: radio
  color: red

inputs:
  token:
    description: Writes the comment and verifies waivers. Everything else works with a read-only token or none.
    default: ${{ github.token }}
  fail-on:
    description: low, medium, high, critical or never. By default the policy decides.
    default: ""
  comment:
    description: Keep one comment on the pull request (true or false).
    default: "true"
  mention-owners:
    description: Notify the owners that the comment names (true or false).
    default: "false"
  rerun-stale:
    description: Re-run this workflow's earlier check when a waiver changes its result (true or false).
    default: "false"
  base:
    description: Compare HEAD with this revision, not with what the event names.
    default: ""
  policy:
    description: Judge by this policy file, not the base's.
    default: ""
  consumers:
    description: Folders with checkouts of other repositories, one a line, to judge as if they took the change.
    default: ""
  consumer-details:
    description: Publish the places in consumers, and not only their counts (true or false).
    default: "false"
  working-directory:
    description: Where the repository is checked out.
    default: .
  cache:
    description: Cache the installation and the index (true or false).
    default: "true"
  python:
    description: A Python 3.11 or later to install with. By default the action sets one up for itself.
    default: ""

outputs:
  verdict:
    description: pass, warn or fail; error when no verdict was reached.
    value: ${{ steps.gate.outputs.verdict || 'error' }}
  risk:
    description: NONE, LOW, MEDIUM, HIGH or CRITICAL.
    value: ${{ steps.gate.outputs.risk }}
  broken:
    description: The number of broken references.
    value: ${{ steps.gate.outputs.broken }}
  suspects:
    description: The number of references that are probably broken.
    value: ${{ steps.gate.outputs.suspects }}
  affected:
    description: The paths of the packages that the change reaches, as a JSON array for a job's matrix.
    value: ${{ steps.gate.outputs.affected }}
  report:
    description: The path of the JSON report.
    value: ${{ steps.gate.outputs.report }}
  markdown:
    description: The path of the Markdown report.
    value: ${{ steps.gate.outputs.markdown }}
  html:
    description: The path of the HTML report, to keep as an artefact.
    value: ${{ steps.gate.outputs.html }}
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.gate.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Set up a private Python
      id: python
      if: inputs.python == ''
      uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
      with:
        python-version: "3.12"
        update-environment: false

    - name: Find the paths and cache keys
      id: paths
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ inputs.python || steps.python.outputs.python-path }}
        PRIVATE_PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        . "$GITHUB_ACTION_PATH/.github/action/environment.sh"
        "$PYTHON" -I "$GITHUB_ACTION_PATH/.github/action/paths.py"

    - name: Restore the installation
      id: tool
      if: inputs.cache == 'true'
      uses: actions/cache/restore@8b402f58fbc84540c8b491a91e594a4576fec3d7 # v5.0.2
      with:
        path: ${{ steps.paths.outputs.venv }}
        key: blast-gate-tool-${{ steps.paths.outputs.key }}

    - name: Install blast-gate
      if: steps.tool.outputs.cache-hit != 'true'
      shell: bash
      env:
        PYTHON: ${{ inputs.python || steps.python.outputs.python-path }}
        PRIVATE_PYTHON: ${{ steps.python.outputs.python-path }}
        VENV: ${{ steps.paths.outputs.venv }}
        VENV_PYTHON: ${{ steps.paths.outputs.python }}
      run: |
        . "$GITHUB_ACTION_PATH/.github/action/environment.sh"
        "$PYTHON" -I -m venv "$VENV"
        "$VENV_PYTHON" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"

    - name: Save the installation
      if: inputs.cache == 'true' && steps.tool.outputs.cache-hit != 'true'
      uses: actions/cache/save@8b402f58fbc84540c8b491a91e594a4576fec3d7 # v5.0.2
      with:
        path: ${{ steps.paths.outputs.venv }}
        key: blast-gate-tool-${{ steps.paths.outputs.key }}

    - name: Restore the index
      id: index
      if: inputs.cache == 'true'
      uses: actions/cache/restore@8b402f58fbc84540c8b491a91e594a4576fec3d7 # v5.0.2
      with:
        path: ${{ steps.paths.outputs.index }}
        key: blast-gate-index-${{ steps.paths.outputs.key }}-${{ github.sha }}
        restore-keys: blast-gate-index-${{ steps.paths.outputs.key }}-

    - name: Judge the change
      id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        VENV_PYTHON: ${{ steps.paths.outputs.python }}
        PRIVATE_PYTHON: ${{ steps.python.outputs.python-path }}
        GITHUB_TOKEN: ${{ inputs.token }}
        FAIL_ON: ${{ inputs.fail-on }}
        BASE: ${{ inputs.base }}
        POLICY: ${{ inputs.policy }}
        COMMENT: ${{ inputs.comment }}
        MENTION_OWNERS: ${{ inputs.mention-owners }}
        RERUN_STALE: ${{ inputs.rerun-stale }}
        CONSUMERS: ${{ inputs.consumers }}
        CONSUMER_DETAILS: ${{ inputs.consumer-details }}
      run: |
        . "$GITHUB_ACTION_PATH/.github/action/environment.sh"
        enabled() {
          case "$2" in
            [Tt][Rr][Uu][Ee]) return 0 ;;
            [Ff][Aa][Ll][Ss][Ee]) return 1 ;;
          esac
          echo "::error title=blast-gate::The input $1 takes true or false."
          exit 2
        }
        words=(ci ${FAIL_ON:+"--fail-on=$FAIL_ON"} ${BASE:+"--base=$BASE"} ${POLICY:+"--policy=$POLICY"})
        if ! enabled comment "$COMMENT"; then words+=(--no-comment); fi
        if enabled mention-owners "$MENTION_OWNERS"; then words+=(--mention-owners); fi
        if enabled rerun-stale "$RERUN_STALE"; then words+=(--rerun-stale); fi
        if enabled consumer-details "$CONSUMER_DETAILS"; then words+=(--consumer-details); fi
        while read -r folder; do words+=(${folder:+"--consumer=$folder"}); done <<<"${CONSUMERS//$'\r'/}"
        status=0
        "$VENV_PYTHON" -I -X utf8 -m gate "${words[@]}" || status=$?
        echo "status=$status" >>"$GITHUB_OUTPUT"

    # Saved before the job can fail, since the next push to a failed pull request needs it most.
    - name: Save the index
      if: inputs.cache == 'true' && steps.index.outputs.cache-hit != 'true' && steps.gate.outputs.risk != ''
      uses: actions/cache/save@8b402f58fbc84540c8b491a91e594a4576fec3d7 # v5.0.2
      with:
        path: ${{ steps.paths.outputs.index }}
        key: blast-gate-index-${{ steps.paths.outputs.key }}-${{ github.sha }}

    - name: Give the verdict
      shell: bash
      env:
        STATUS: ${{ steps.gate.outputs.status }}
      run: exit "${STATUS:-3}"

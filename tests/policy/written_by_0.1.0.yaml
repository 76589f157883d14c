# The blast-gate policy. Every key is optional. `blast-gate backtest` shows what an edit would do.
version: 1
extends: default

warn_on: medium
fail_on: critical # low | medium | high | critical | never
on_broken: fail # a reference that the change provably breaks: fail | warn | ignore

# A changed symbol has the highest level at which any one of its counts is reached.
# These are calibrated, and would have stopped 3 of 14 changes (21.4%).
thresholds:
  critical: {direct: 3, processes: 5, modules: 4, total: 8}
  high: {direct: 2, processes: 3, modules: 3, total: 4}
  medium: {direct: 2, total: 4}

# exclude: ["examples/**"]
# rules:
#   - name: auth-contract
#     when: {reaches: ["src/auth/**"], kind: [signature, removed]}
#     then: fail
#     message: Ask the security team.

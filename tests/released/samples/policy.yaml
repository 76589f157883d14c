# The blast-gate policy. Every key is optional. `blast-gate backtest` shows what an edit would do.
version: 1
extends: default

warn_on: medium
fail_on: critical # low | medium | high | critical | never
on_broken: fail # a reference that the change provably breaks: fail | warn | ignore

# A changed symbol has the highest level at which any one of its counts is reached.
# These are the defaults: calibration needs 10 changes, and found 0.
thresholds:
  critical: {direct: 30, processes: 5, modules: 5, total: 200}
  high: {direct: 15, processes: 3, modules: 3, total: 100}
  medium: {direct: 5, total: 30}

# exclude: ["examples/**"]
# rules:
#   - name: auth-contract
#     when: {reaches: ["src/auth/**"], kind: [signature, removed]}
#     then: fail
#     message: Ask the security team.

# The default policy. A repository's .blast-gate.yaml is laid over it.
version: 1
warn_on: medium
fail_on: critical
on_broken: fail
on_suspect: warn
on_consumer: warn
on_gap: warn
on_rule: fail
rate_by: effect
max_depth: 3
min_confidence: 0.7

# A symbol has the highest level at which any one of its counts is reached.
thresholds:
  critical: {direct: 30, processes: 5, modules: 5, total: 200}
  high: {direct: 15, processes: 3, modules: 3, total: 100}
  medium: {direct: 5, total: 30}

# An excluded change is not judged, so names that ordinary source also uses are
# listed for the root alone (vendor, dist) or not at all (build, lib, gen, external).
exclude:
  - /vendor/
  - /dist/
  - _vendor/
  - /third_party/
  - /third-party/
  - /3rdparty/
  - node_modules/
  - bower_components/
  - site-packages/
  - .venv/
  - .yarn/
  - __generated__/
  - "*.min.{js,mjs,cjs}"
  - "*.pb.{go,cc,h}"
  - "*.pb.gw.go"
  - "*_pb2.{py,pyi}"
  - "*_pb2_grpc.py"
  - "zz_generated*.go"
  - "*.{g,Designer}.cs"

waivers:
  trailer: Blast-Radius-Accepted
  trailer_in_ci: false
  label: blast-radius-accepted
  review: owners

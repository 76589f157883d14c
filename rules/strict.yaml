# Fails a level sooner than the default, on suspects, and on source that could not be analysed.
version: 1
extends: default
fail_on: high
on_suspect: fail
on_gap: fail

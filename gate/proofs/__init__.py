"""The rules for broken references, one file a rule."""

"""A repository's own packages, and how their manifests make them depend on each other.

`catalogue` lists them, with one of the `readers` for each ecosystem.
"""

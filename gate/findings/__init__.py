"""Puts a change's diff, radii and faults together: its broken sites, suspects and gaps."""

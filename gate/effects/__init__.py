"""Says what an edit does to a symbol's dependents, and why. Start at `classify.py`."""

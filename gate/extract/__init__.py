"""The kit that every language's extractor is made of. Start at `extractor.py`, and then read `context.py`."""

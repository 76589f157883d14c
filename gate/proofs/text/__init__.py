"""Searches the text of any file, analysed or not, for names that are gone. `leftovers` is the way in."""

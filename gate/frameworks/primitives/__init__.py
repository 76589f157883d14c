"""The primitives that packs are made of. The file `hooks.py` runs the section `hooks:`, and no list names them."""

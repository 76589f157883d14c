"""Lombok, which adds members while a class is compiled. It needs modifiers and initialisers, so it is read here.

`@Getter int size;` gains `getSize()`, which leads to the field. `members.generate` is the entry.
"""

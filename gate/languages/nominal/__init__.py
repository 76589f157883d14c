"""What languages with declared types and overloads share, such as Java and C#.

A language subclasses `NominalContext` and the classes of `semantics.py`, and its handlers call the functions here:
`class Box<T>` goes through `bind_type_parameter`, and `a + b` through `read_operator_chain`.
"""

"""The rules of one check, and of the characters who make it. Plain Python: no Django, clock, randomness or I/O."""

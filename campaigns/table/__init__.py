"""One campaign's state, and who may do and see what. Plain Python: no Django, clock, randomness or I/O."""

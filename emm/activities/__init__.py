"""Everything that a student touches, in plain Python that imports no widget library."""

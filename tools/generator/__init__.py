"""Writes all that follows from the description of the interface. See interface/README.md."""

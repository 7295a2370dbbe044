"""One module for each format version. A released one never changes, and uses no live constant."""

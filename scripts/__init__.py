"""Tools for maintainers: packaging, benchmarks and the README."""

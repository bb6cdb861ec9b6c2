"""The recipe for an Android build. docs/tablets.md explains it."""

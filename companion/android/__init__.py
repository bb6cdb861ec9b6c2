"""The recipe for an Android build. build.py explains it."""

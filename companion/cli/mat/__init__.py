"""`bakuref mat`, one module a task."""

"""`bakuref calibrate`, one module for each way."""

"""Training the detector. Needs the `train` extra; play never imports it."""

"""A renderer of table scenes, for the demo, the tests and the detector's training."""

"""The commands and their flags, one module a topic. Nothing here imports OpenCV or Kivy."""

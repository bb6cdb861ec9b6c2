"""The Kivy screens. Importing Kivy opens a window, so only `launch` is safe to import early."""

"""The app's side of `companion.web`: the codes to scan, and the sign that a server is on."""

"""The pages that Bakuref serves on the home network: a phone's camera, and a scoreboard.

Only `serving` is light enough to import before one of them is turned on.
"""

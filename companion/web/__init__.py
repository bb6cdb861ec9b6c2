"""The pages that Bakuref serves on the home network: the controls, a phone's camera, and a scoreboard.

Only `running` is light enough to import before one of them is turned on.
"""

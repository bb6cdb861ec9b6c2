"""The caller aloud: recorded clips in English, and the device's own speech in any other language."""

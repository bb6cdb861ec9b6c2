"""The language of card effects: its words, its parser, and what the words do."""

"""What players' crests are made from. Each is stored by its number, so new ones go at the end."""

COLOURS = {
    "Orange": "ff8347",
    "Blue": "3cc8ff",
    "Green": "8fe350",
    "Purple": "ea8bff",
    "Yellow": "fff066",
    "Pink": "ff6f91",
    "Mint": "3ee8c0",
    "Violet": "a99bff",
    "Sand": "dcae7a",
    "Silver": "ccd4e0",
}
BADGES = ("paw", "rocket", "cat", "ghost", "owl", "unicorn", "shark", "alien", "bug", "robot", "fish", "bolt")

"""Small pieces of text handling."""


def plain(word: object) -> str:
    """A name or key as it is compared: letter case and outer spaces don't count."""
    return str(word).strip().lower()


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def shortened(text: str, most: int) -> str:
    """A user's text on one line of at most `most` characters."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[: most + 1])
    return line if len(line) <= most else line[: most - 1] + "…"

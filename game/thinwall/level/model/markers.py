"""What a user's marker stands for, going by its words. assets/story/markers.toml has them."""

import re
from typing import Literal

from thinwall.common.wording import normalised
from thinwall.level.model.things import Thing
from thinwall.system.resources import table


def sort_of(marker: Thing) -> Literal["trap", "object", "foe", "person"]:
    """Return what a marker is. One that has no word that we know is taken for a person."""
    words = re.findall(r"[^\W\d]+", normalised(marker.label).split(" of ")[0]) or [""]
    noun = {words[-1], words[-1].removesuffix("s"), words[-1].removesuffix("es")}
    known = table("story/markers")
    if not noun.isdisjoint(known["traps"]):
        return "trap"
    if not noun.isdisjoint(known["objects"]):
        return "object"
    return "person" if noun.isdisjoint(known["foes"]) else "foe"


def count_and_name(marker: Thing) -> tuple[int, str]:
    """Return how many a marker stands for, and what: (6, "giant rats") for "6 giant rats"."""
    if match := re.fullmatch(r"([1-9]\d?) (.+)", marker.label):
        return int(match[1]), match[2]
    return 1, marker.label


def called(marker: Thing) -> str:
    """Return a marker as a sentence names it: "the ogre", but "Count Orlok"."""
    label = marker.label
    return label if label[0].isupper() or label.startswith(("the ", "a ")) else f"the {label}"

"""The words that the generator gave a room, each with the fact that it states (rule 18)."""

from typing import NamedTuple

from thinwall.common.wording import capitalised

SHAPE, VAULT, SIZE, DETAIL = "shape", "vault", "size", "detail"


class Clause(NamedTuple):
    about: str
    """One of the four names above, or else a kind of thing or of terrain."""
    fact: str
    """What must be so for it to be true, such as "cave" or "3"."""
    text: str


class Wording(NamedTuple):
    """A room's name and description are the generator's for as long as they are these."""

    name: str = ""
    clauses: tuple[Clause, ...] = ()
    """The first tells of the shape or the vault, and has blanks for the size and the detail."""
    runs_on: bool = False
    """Whether the features go in the first sentence, and not in a second."""
    named_for: tuple[str, ...] = ()
    """The features of which the room must have one, for its name to be true."""

    @property
    def features(self) -> list[Clause]:
        """Return the clauses after the first, other than those for size and detail."""
        return [it for it in self.clauses[1:] if it.about not in (SIZE, DETAIL)]

    @property
    def description(self) -> str:
        """Return the clauses put together as the room's description, or "" if there are none."""
        if not self.clauses:
            return ""
        first = self.clauses[0].text
        rest = []
        for about, _, text in self.clauses[1:]:
            if about == SIZE:
                first = first.replace("{size}", text)
            elif about == DETAIL:
                first = first.replace("{detail}", text).replace("{Detail}", capitalised(text))
            else:
                rest.append(text)
        if not rest:
            return first
        features = ", and ".join(rest)
        return f"{first[:-1]}; {features}." if self.runs_on else f"{first} {capitalised(features)}."

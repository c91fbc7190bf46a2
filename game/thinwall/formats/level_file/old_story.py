"""Finding the facts behind a story of release 3.0, which kept little but its prose."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from thinwall.common.wording import spelt
from thinwall.level.model.story import BOSS_DANGER, Group, Harm, Line, Role, Sentence, Story

_NAMED_IN_NOW: dict[Role, str] = {
    "holders": r"^([^.]+) hold it\.",
    "master": "Their master is ([^,]+),",
    "rivals": "Against them are ([^,]+),",
}
_COUNTS = {spelt(count): count for count in range(2, 6)}
_GROUP = re.compile(rf"\b({'|'.join(_COUNTS)}) ([^,.]+)", re.IGNORECASE)
# A sentence that has a fact of its own, and so may go while the rest of its line stays.
_APART = re.compile(
    r" (?=They watch the |If pressed, they |Their master is |Against them are |\d: )"
)


def with_facts(story: Story) -> Story:
    """Return an old story with its cast and its lines' facts recovered from the text."""
    now = next((line.text for line in story.lines if line.label == "Now"), "")
    found = {role: re.search(pattern, now) for role, pattern in _NAMED_IN_NOW.items()}
    cast = {role: re.sub("^The ", "the ", it[1]) for role, it in found.items() if it}
    story = replace(story, cast=cast)
    return story.mapped(lambda line, room: _with_facts(line, room, cast.get("master", "")))


def _with_facts(line: Line, room: int, master: str) -> Line:
    """Return an old line with the facts that its text implies. A user's line is not parsed."""
    line = replace(line, who=("master",)) if line.label == "Boss" else line
    if line.users:
        return line
    marker = re.match(r"The (.+?) here (?:has|holds) ", line.text) if line.label == "Boss" else None
    marker = marker or re.fullmatch(r"The .+ is guarded by the (?!puzzle)(.+)\.", line.text)
    line = replace(line, marker=(marker[1], room)) if marker else line
    if boss := re.fullmatch(r"Whoever gives the orders keeps to \[\[(\d+)\]\]\.", line.text):
        line = replace(line, met=("master", int(boss[1])))
    if line.label == "Zones":
        return replace(line, sentences=(Sentence(""), *_zones(line.text)))
    text = re.sub(rf"\b{re.escape(master)}\b", "[[master]]", line.text) if master else line.text
    return replace(line, sentences=tuple(_sentence(line, it, room) for it in _APART.split(text)))


def _zones(text: str) -> Iterator[Sentence]:
    """Yield the sentences of an old Zones line, with each list of rooms turned into a fact."""
    for sentence in re.split(r"(?<=\.) ", text):
        if held := re.fullmatch(r"(.+ have) (\d+(?:, \d+)*)\.", sentence):
            yield Sentence(f"{held[1]} [[rooms]].", rooms=tuple(map(int, held[2].split(", "))))
        else:
            yield Sentence(sentence)


def _sentence(line: Line, text: str, room: int) -> Sentence:
    """Return an old sentence with the lock, trap, coins or group that it tells of as a fact."""
    if lock := re.fullmatch(r"They watch the (.+) lock\.", text):
        return Sentence(text, lock=(lock[1], room))
    if line.sign == "trap":
        return Sentence(text, harm=Harm(3, damage=None if line.caption in _HARMLESS else ""))
    if coins := re.search(r"(\d+) coins\.$", text):
        return Sentence(f"{text[: coins.start()]}[[coins]].", coins=int(coins[1]))
    if line.sign == "boss":
        found, danger = _GROUP.search(text, text.find("guarded by ")), BOSS_DANGER
    elif line.sign == "monster":
        found, danger = _GROUP.match(text), int(line.label[-1])
    else:
        found, danger = _GROUP.match(text, 3) if re.match("[3-6]: ", text) else None, 2
    if not found:
        return Sentence(text)
    count = _COUNTS[found[1].lower()]
    group = Group(found[2], count, danger, count, line.caption if line.sign == "boss" else "")
    mark = "[[Group]]" if found[1].istitle() else "[[group]]"
    return Sentence(text[: found.start()] + mark + text[found.end() :], group=group)


_HARMLESS = "snare", "alarm", "gas", "glue", "net"

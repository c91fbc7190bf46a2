import pytest

from thinwall.editor.document import Document
from thinwall.editor.session import Session
from thinwall.editor.verdict import verdict_on


class Hand:
    """Works the tools as a pointer would. A cell stands for its middle."""

    def __init__(self, level):
        self.document = Document(level)
        self.session = Session(self.document)

    @property
    def level(self):
        return self.document.level

    @property
    def verdict(self):
        return verdict_on(self.level)

    def take(self, name, **options):
        self.session.choose(next(tool for tool in self.session.tools if tool.name == name))
        for option, value in options.items():
            getattr(self.session.tool, option).value = value
        return self

    def drag(self, *places, erases=False):
        points = [tuple(it + 0.5 if isinstance(it, int) else it for it in at) for at in places]
        self.session.press(points[0], erases)
        for point in points[1:]:
            self.session.move(point)
        self.outline = self.session.outline()
        return self.session.release(points[-1])

    def mend(self):
        with self.document.stroke() as draft:
            self.verdict_mended = self.verdict
            self.verdict_mended.mend.make(draft)


@pytest.fixture
def hand():
    return Hand

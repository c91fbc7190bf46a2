import pickle

import thinwall
from thinwall.editor.document import Document
from thinwall.editor.level_change import LevelChange


def test_changes_rebuild_each_level_whole_and_a_small_stroke_is_little_to_send():
    document = Document(thinwall.generate(1, size=(128, 128)))
    sent, theirs, sizes = None, None, []

    def send():
        nonlocal sent, theirs
        data = pickle.dumps(LevelChange.between(sent, document.level))
        sent, theirs = document.level, pickle.loads(data).applied_to(theirs)
        sizes.append(len(data))
        assert thinwall.dumps(theirs) == thinwall.dumps(sent)

    send()
    with document.stroke() as draft:
        draft.place("idol", draft.free_cells(1)[0], weight=3)
    send()
    with document.stroke() as draft:
        draft.remove(next(it for it in draft.level.things if it.kind == "treasure"))
        draft.describe(2, name="Mine")
    send()
    document.replace(document.level.with_story(None))
    send()
    document.undo()
    send()
    assert sizes[1] < sizes[0] / 5

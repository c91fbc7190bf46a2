"""A stage says which notes it needs and which it leaves."""

import pytest

import thinwall
from thinwall.generation import running
from thinwall.generation.build import Build
from thinwall.generation.pipeline import digging_stages, finishing_stages
from thinwall.generation.recipes.recipe import depth_styles, style_recipe
from thinwall.system.resources import plans, styles

ALL = [*styles(), *plans(), *depth_styles()]


@pytest.mark.parametrize("style", ALL)
def test_no_note_is_first_left_after_a_stage_has_needed_it(style):
    recipe = style_recipe(style)
    stages = [*digging_stages(recipe).values(), *finishing_stages(recipe, True).values()]
    for number, stage in enumerate(stages):
        earlier = {kind for it in stages[:number] for kind in it.leaves}
        later = {kind for it in stages[number:] for kind in it.leaves}
        assert not set(stage.needs) & (later - earlier), stage.run.__name__


@pytest.mark.parametrize("style", ALL)
def test_a_stage_uses_only_the_notes_that_it_names(style, monkeypatch):
    run_stages, note, allowed = running._run_stages, Build.note, []

    def one_by_one(build, stages, *more):
        for name, stage in stages.items():
            allowed.append({*stage.needs, *stage.leaves})
            yield from run_stages(build, {name: stage}, *more)

    def checked(build, kind):
        assert kind in allowed[-1]
        return note(build, kind)

    monkeypatch.setattr(running, "_run_stages", one_by_one)
    monkeypatch.setattr(Build, "note", checked)
    thinwall.generate("notes", style)
    assert len(allowed) > 10

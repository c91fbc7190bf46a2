"""Everything a game master or a developer might want, in one new folder."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import chain
from pathlib import Path

from thinwall.common.errors import ThinwallError
from thinwall.formats.export import extension_of, files_of
from thinwall.formats.job import Files, Job, Purpose
from thinwall.formats.paper.lacking import lacking_letters
from thinwall.formats.tabletop import foundry, uvtt
from thinwall.formats.tabletop.journal import journal_file
from thinwall.formats.tabletop.table import Tabletop
from thinwall.level.level import Level
from thinwall.system.file_names import plain_name
from thinwall.system.files import unused_paths, write_whole, writing
from thinwall.system.stopping import undoing, uninterrupted

_PLAYERS, _TABLETOP = "players", "tabletop"
_LONGEST_NAME = 80  # bytes. A path has it twice, and Windows allows 260 letters in all.


def file_name_for(level: Level) -> str:
    """Return a name for a level's files: the words of its title, or else its style and seed."""
    name = plain_name(level.title) or plain_name(f"thinwall {level.style} {level.seed}")
    return name.encode()[:_LONGEST_NAME].decode(errors="ignore")


def write_bundle(job: Job, purpose: Purpose = "all") -> Path:
    """Write the exports for a purpose into a new folder inside `job.path`, and return it."""
    subfolders = {"all": (_PLAYERS, _TABLETOP), "paper": (_PLAYERS,), "tabletop": (_TABLETOP,)}
    with ExitStack() as tidy:
        with uninterrupted():
            folder = _new_folder(job.path / file_name_for(job.level))
            for path in (folder, *(folder / name for name in subfolders.get(purpose, ()))):
                with writing(path):
                    path.mkdir(exist_ok=True)
                tidy.enter_context(undoing(partial(_remove_if_empty, path)))
        write_whole(_bundle_files(job, folder, purpose), force=False)
    return folder


def _bundle_files(job: Job, folder: Path, purpose: Purpose) -> Files:
    """Return the bundle's files for `purpose`, listing in left-out.txt any that cannot be made."""
    # With the seed, a player could make the game master's map. So what they may see is named by the
    # time, which also keeps Foundry from storing one level's picture over another's.
    name = folder / file_name_for(job.level)
    unseeded = f"map-{datetime.now():%Y%m%d-%H%M%S}"
    for_players = folder / _PLAYERS / unseeded
    gauge = _BundleProgress(job.progress)
    plain = Job(
        job.level, folder, units=job.units, bare=job.bare, below=job.below, progress=gauge.report
    )
    printed = replace(plain, paper=job.paper)
    every: list[tuple[str, Job, tuple[Purpose, ...]]] = [
        (f"{name}.json", plain, ("paper", "tabletop", "engine")),
        (f"{name}-key.md", plain, ("tabletop",)),
        *((f"{name}.{ending}", plain, ("engine",)) for ending in ("tmj", "tmx", "tscn")),
        (f"{name}-gm.png", replace(plain, gm=True), ("tabletop",)),
        (f"{name}-gm.svg", replace(plain, gm=True), ()),
        (f"{name}-gm.pdf", replace(printed, gm=True), ("paper",)),
        *((f"{for_players}.{ending}", plain, ()) for ending in ("png", "svg")),
        (f"{for_players}.pdf", printed, ("paper",)),
        (f"{for_players}-battle.pdf", replace(printed, battle=True), ("paper",)),
    ]
    wanted = {Path(path): own for path, own, purposes in every if purpose in ("all", *purposes)}
    files = Files()
    left_out: list[str] = []
    for path, own in wanted.items():
        try:
            files |= files_of(replace(own, path=path), extension_of(path))
        except ThinwallError as error:  # the level is too large for it
            left_out.append(f"{path.name}: {error.for_the_command()}\n")
    for depth, level in enumerate(
        job.printed().levels if purpose in ("all", "tabletop") else (), 1
    ):
        stem = folder / _TABLETOP / (f"{unseeded}-{depth}" if job.below else unseeded)
        files |= _vtt_files(replace(plain, level=level, below=(), view=job.view), stem, left_out)
    for depth, level in enumerate(job.below, 2):
        left_out += [f"Depth {depth}: {shortfall}\n" for shortfall in level.shortfalls]
    lacking = (
        lacking_letters(level, with_key=True) for level in job.levels if purpose in ("all", "paper")
    )
    left_out += [f"{sentence}\n" for sentence in lacking if sentence]
    if left_out:
        files[folder / "left-out.txt"] = [line.encode() for line in left_out]
    return gauge.track_files(files)


def _vtt_files(job: Job, stem: Path, left_out: list[str]) -> Files:
    """Return the UVTT and Foundry files, which share one picture unless the level is huge."""
    table, for_foundry = Tabletop(job), Tabletop(job, for_foundry=True)
    size = "{}x{}".format(*job.level.box.size)
    picture = Path(f"{stem}-{size}.png")
    files: Files = {Path(f"{stem}.uvtt"): uvtt.document(table), picture: table.picture_file()}
    if for_foundry.cell_size != table.cell_size:
        picture = Path(f"{stem}-foundry-{size}.png")
    try:
        files[Path(f"{stem}.foundry.json")] = foundry.document(for_foundry, picture.name)
        files.setdefault(picture, for_foundry.picture_file())
    except ThinwallError as error:
        left_out.append(f"{stem.name}.foundry.json: {error}\n")
    files[journal := Path(f"{stem}-journal.json")] = journal_file(job)
    foundry_advice = foundry.import_advice(picture.name, journal.name)
    advice = chain(foundry_advice, ["\nFor the .uvtt file:"], uvtt.import_advice(table))
    return files | {Path(f"{stem}-key.txt"): table.key(advice)}


class _BundleProgress:
    def __init__(self, progress: Callable[[float], None]) -> None:
        self._progress, self._written, self._count = progress, 0, 1

    def report(self, done: float) -> None:
        """Report the whole bundle's progress, given the share `done` of the current file."""
        self._progress((self._written + done) / self._count)  # each file counts the same

    def track_files(self, files: Files) -> Files:
        """Return the same files, wrapped so that each reports progress once it is written."""

        def counted(chunks: Iterable[bytes]) -> Iterator[bytes]:
            yield from chunks
            self._written += 1
            self.report(0)

        self._count = len(files)
        return {path: counted(chunks) for path, chunks in files.items()}


def _new_folder(wanted: Path) -> Path:
    """Create and return the folder `wanted`, or a numbered one beside it if that name is taken."""
    with writing(wanted.parent):
        wanted.parent.mkdir(parents=True, exist_ok=True)
        for folder in unused_paths(wanted):
            with suppress(FileExistsError):
                folder.mkdir()
                break
    return folder


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()

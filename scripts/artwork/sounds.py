"""Quiet sounds, made from sine waves and noise."""

import wave
from array import array
from itertools import zip_longest
from math import exp, pi, sin
from pathlib import Path
from random import Random

_RATE = 22_050

Samples = list[float]


def write_sounds(folder: Path) -> None:
    sounds = {
        "step": _together(_rustle(0.06, 0.25, 0.3), _tone(120, 0.05, 0.1)),
        "step2": _together(_rustle(0.06, 0.18, 0.3), _tone(98, 0.05, 0.1)),
        "bump": _together(_rustle(0.07, 0.06, 0.4), _tone(72, 0.1, 0.2)),
        "door": _together(_tone(190, 0.24, 0.1, glide=1.5, edge=0.6), _rustle(0.1, 0.1, 0.6)),
        "secret": _together(_rustle(0.55, 0.04, 1.2), _chime(392, 466, 587)),
        "treasure": _chime(784, 988, 1175, 1568),
        "gate": _together(_tone(260, 0.5, 0.13, glide=3), _tone(392, 0.5, 0.07, glide=3)),
        "key": _chime(1319, 1760),
        "lever": _together(_tone(140, 0.12, 0.16, edge=0.9), _rattle(7, 0.05), _tone(66, 0.5, 0.1)),
        "locked": _together(_rattle(3, 0.06), _tone(90, 0.1, 0.14)),
        "drop": _together(_tone(300, 0.2, 0.08, glide=0.4), _after(0.18, _tone(70, 0.16, 0.3))),
        "splash": _together(_rustle(0.16, 0.55, 0.12), _tone(420, 0.1, 0.04, glide=1.8)),
        "stairs": _chime(523, 440, 349, 262),
        "climb": _chime(262, 349, 440, 523),
        "find": _together(_chime(587, 740, 880, 1175, 1480), _tone(294, 0.8, 0.07)),
        "hint": _together(_tone(880, 0.3, 0.05), _after(0.1, _tone(1109, 0.35, 0.04))),
        "push": _together(_rustle(0.2, 0.08, 0.7), _tone(62, 0.18, 0.16, edge=0.8)),
        "sink": _together(_rustle(0.4, 0.4, 0.2), _tone(220, 0.3, 0.12, glide=0.3)),
        "solved": _together(_chime(392, 494, 587, 784), _after(0.3, _rattle(9, 0.05))),
        "tick": _tone(660, 0.035, 0.07),
        "relic": _together(
            *(_after(beat, _tone(58, 0.16, 0.3)) for beat in (0, 0.2, 0.7, 0.9)),
            _after(1.2, _chime(392, 523, 659, 784, 1047)),
            *(_after(1.6, _tone(pitch, 1.4, 0.07)) for pitch in (262, 392, 659)),
        ),
    }
    for name, samples in sounds.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, _RATE, 0, "NONE", ""))
            file.writeframes(array("h", (round(value * 32767) for value in samples)).tobytes())


def _envelope(seconds: float) -> Samples:
    """Return a volume curve that rises quickly and falls to silence, so that nothing clicks."""
    count = int(seconds * _RATE)
    return [min(1, i / 60) * exp(-3 * i / count) * (1 - i / count) for i in range(count)]


def _tone(
    pitch: float, seconds: float, volume: float, glide: float = 1, edge: float = 0
) -> Samples:
    samples, phase, envelope = [], 0.0, _envelope(seconds)
    for i, level in enumerate(envelope):
        phase += 2 * pi * pitch * glide ** (i / len(envelope)) / _RATE
        samples.append(volume * level * (sin(phase) + edge * sin(3 * phase) * sin(phase / 7)))
    return samples


def _rustle(seconds: float, brightness: float, volume: float) -> Samples:
    rng, smoothed, samples = Random(str(brightness)), 0.0, []
    for level in _envelope(seconds):
        smoothed += (rng.uniform(-1, 1) - smoothed) * brightness
        samples.append(volume * level * smoothed)
    return samples


def _after(seconds: float, samples: Samples) -> Samples:
    return [0.0] * int(seconds * _RATE) + samples


def _rattle(clicks: int, gap: float) -> Samples:
    click = _together(_rustle(0.03, 0.7, 0.14), _tone(900, 0.03, 0.05, edge=1))
    return _together(*(_after(n * gap, click) for n in range(clicks)))


def _chime(*pitches: float) -> Samples:
    gap = [0.0] * (_RATE // 12)
    return _together(*(gap * n + _tone(pitch, 0.45, 0.13) for n, pitch in enumerate(pitches)))


def _together(*parts: Samples) -> Samples:
    return [sum(values) for values in zip_longest(*parts, fillvalue=0.0)]

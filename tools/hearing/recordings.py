"""Spoken words, as {speaker: {word: [take, ...]}}: synthetic ones, or a zip of real ones."""

import io
import subprocess
import zipfile
from collections import defaultdict
from enum import Enum, auto
from pathlib import Path

import numpy as np
import soundfile
import soxr

from slapbox.hearing.words import RATE
from tools.hearing import rooms


class Use(Enum):
    """No speaker has two uses."""

    LEARNING = auto()
    THRESHOLDS = auto()
    REPORT = auto()


def decode(data):
    sound, rate = soundfile.read(io.BytesIO(data), dtype="float32", always_2d=True)
    return soxr.resample(sound.mean(axis=1), rate, RATE)


def trimmed(sound):
    loud = np.flatnonzero(np.abs(sound) > np.abs(sound).max() / 50)
    return sound[loud[0] : loud[-1] + 1]


def espeak(text, voice, speed=165, pitch=50):
    command = ["espeak-ng", "--stdout", "-v", voice, "-s", str(speed), "-p", str(pitch), text]
    return trimmed(decode(subprocess.run(command, capture_output=True, check=True).stdout))


def speakers(folder: Path, group, use):
    """From `<group>.zip`, which holds `<speaker>/<word>-<take>.opus`."""
    names = defaultdict(lambda: defaultdict(list))
    with zipfile.ZipFile(folder / f"{group}.zip") as files:
        for name in sorted(files.namelist()):
            speaker, _, take = name.partition("/")
            if take:
                names[speaker][take.rpartition("-")[0]].append(name)
        return {
            speaker: {word: [decode(files.read(n)) for n in takes] for word, takes in words.items()}
            for place, (speaker, words) in enumerate(names.items())
            if use_of(group, place, words) is use
        }


def use_of(group, place, words):
    if group == "arabic":
        return Use.THRESHOLDS if place < 2 else Use.LEARNING if place < 13 else Use.REPORT
    if group == "english":
        return Use.THRESHOLDS if place < 2 else Use.REPORT
    if sum(len(takes) > 1 for takes in words.values()) < 4:  # too few to play a game with
        return Use.LEARNING
    return Use.REPORT if place % 2 else Use.THRESHOLDS


def babble(folder: Path, use):
    """The report has the second half to itself."""
    halves = np.array_split(decode((folder / "babble.opus").read_bytes()), 2)
    return rooms.at_level(halves[use is Use.REPORT], 0)

"""Windows to learn from: a word in a random room, with whatever else goes on at a table.

The rooms vary more than the benchmark's, so that what is learned does not depend on them.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import soxr
from scipy import fft

from slapbox.hearing.encoder import BANDS, FFT, HOP, levelled, log_mel_of
from slapbox.hearing.features import FRAME, FRAMES
from slapbox.hearing.levels import powers
from slapbox.hearing.words import RATE
from tools.hearing import rooms
from tools.hearing.recordings import decode

SIZE = 1 << 15  # samples in a scene. Echo wraps round, into the part before the window.
LONGEST = 50 * FRAME
_SMOOTH = np.hanning(7) / 3
SOUNDS = Path(__file__).parents[2] / "host/slapbox/outputs/sounds"


class Window(NamedTuple):
    mel: np.ndarray
    spoken: np.ndarray  # for each frame, whether it is in any player's word
    taught: np.ndarray  # for each frame of a player's word. The rest are 0.
    first: int  # the word's frames. It may end after the window does.
    last: int


def voiced(sound):
    """At level 0, without what is too faint to hear in any room."""
    sound = rooms.at_level(sound.astype(np.float32), 0).astype(np.float32)
    loud = np.flatnonzero(powers(np.pad(sound, (0, FRAME))) > 10**-2.6)
    return np.pad(sound, (0, FRAME))[loud[0] * FRAME : (loud[-1] + 1) * FRAME][:LONGEST]


def colour(chance, spread_db):
    corners_hz, gains_db = (60, 150, 300, 600, 1200, 2000, 3000, 5000, 8000), chance.normal(size=9)
    return lambda hz: 10 ** (np.interp(hz, corners_hz, gains_db) * spread_db / 20)


class Scenes:
    def __init__(self, chance, words, babble):
        """`words` are for the other players and for the talk in the room."""
        self._chance, self._words = chance, words
        responses = [self._response() for _ in range(1500)]
        self.places = [fft.rfft(each, SIZE).astype(np.complex64) for each in responses]

        def echoed(make, count):
            sounds = (rooms.filtered(make(chance), colour(chance, 4)) for _ in range(count))
            placed = (rooms.convolve(each, self._any(responses)) for each in sounds)
            return [rooms.at_level(each, 0).astype(np.float32) for each in placed]

        played = [decode(path.read_bytes()) for path in sorted(SOUNDS.rglob("*.ogg"))]
        self._slaps = echoed(rooms.slap, 500) + echoed(knock, 500)
        self._laughs = echoed(rooms.laugh, 500)
        self._talk = echoed(lambda _: self._crowd(babble), 150) + [
            rooms.at_level(self._crowd(babble), 0).astype(np.float32) for _ in range(150)
        ]
        self._music = echoed(lambda _: rooms.piece(self._any(played), chance, SIZE), 100)
        self._hiss = echoed(lambda _: rooms.hiss(chance, 2 * SIZE), 50)

    def _any(self, these):
        return these[self._chance.integers(len(these))]

    def _response(self):
        chance = self._chance
        response = rooms.echo(chance, chance.uniform(0.12, 0.8), chance.uniform(-4, 14))
        for _ in range(chance.choice([0, 0, 3, 8, 20])):  # off the table and the walls
            response[chance.integers(8, 500)] += chance.normal(0, 0.3) * response[0]
        response = rooms.filtered(np.pad(response, (32, 0)), colour(chance, chance.uniform(0, 4)))
        if chance.random() < 0.12:
            top_hz = chance.uniform(3400, 5500)
            response = rooms.filtered(response, lambda hz: 1 / (1 + (hz / top_hz) ** 60))
        return response / np.linalg.norm(rooms.filtered(response, lambda hz: (hz < 3400) * 1.53))

    def _crowd(self, babble):
        chance, track = self._chance, np.zeros(3 * SIZE)
        if chance.random() < 0.6:
            talk = rooms.faster(rooms.piece(babble, chance, 4 * SIZE), chance.uniform(0.75, 1.3))
            return talk[:: chance.choice([1, 1, -1])]
        for _ in range(chance.integers(3, 9)):
            at, ratio = -chance.integers(RATE // 2), chance.uniform(0.9, 1.3)
            while at < len(track):
                rooms.add(track, word := rooms.faster(self._any(self._words).sound, ratio), at)
                at += len(word) + int(chance.exponential(1200)) - 600
        return track

    def _said(self, word, ratio):
        chance = self._chance
        ratio = max(ratio * chance.uniform(0.96, 1.04), len(word) / LONGEST)
        word = uneven(chance, word)
        if chance.random() < 0.85:
            return soxr.resample(word, RATE * ratio, RATE, "QQ")
        word = soxr.resample(word, RATE * ratio * chance.uniform(1, 1.12), RATE, "QQ")
        bright = word + chance.uniform(0, 3) * np.diff(word, prepend=0)
        shout = np.tanh(chance.uniform(0.5, 3) * bright / np.abs(bright).max())
        return shout * (1.3 / shout.std())

    def window(self, word, ratio, place, alone=False, unfinished=False):
        """`ratio` raises the voice. A word that is `alone` is a try, and not a turn."""
        chance = self._chance
        word, taught = self._said(word.sound, ratio), word.taught
        # Spectra are taken at uneven steps, which changes the word's rhythm but not its pitch.
        pace = chance.lognormal(0, 0.1) * chance.lognormal(0, 0.15, 9)
        steps = np.interp(np.linspace(0, 8, 2 * FRAMES), range(9), pace).clip(0.75, 1.4) * HOP
        centres = (steps.cumsum() + SIZE - FFT - steps.sum()).astype(int)
        spare = max(centres[-1] - centres[0] - len(word), 4 * FRAME)
        soon = not alone and chance.random() < 0.7  # as most words are judged
        after = chance.uniform(3 * FRAME, min(spare, 14 * FRAME) if soon else spare)
        if unfinished:
            after = -chance.uniform(0.15, 0.55) * len(word)
        end = int(centres[-1] - after)
        start = end - len(word)

        own, others = np.zeros((2, SIZE), np.float32)
        rooms.add(own, word, start)
        said = [(start, len(word), taught)]
        for before, share in ((True, 0.65), (False, 0.3)) * (not alone):
            if chance.random() < share:
                other, taught = self._any(self._words)
                other = self._said(other, chance.uniform(0.9, 1.3))
                gap = int(max(chance.uniform(-0.15, 0.6), -0.08) * RATE)
                at = start - gap - len(other) if before else end + gap
                rooms.add(others, other * 10 ** chance.normal(0, 0.2), at)
                said.insert(0, (at, len(other), taught))
        spectrum = fft.rfft(own) * place
        if others.any():
            spectrum += fft.rfft(others) * self._any(self.places)
        track = fft.irfft(spectrum)
        self._add_noise(track, alone)
        first, last = np.searchsorted(centres[::2], (start, end))
        return Window(self._mel(track, centres), *labels(said, centres[::2]), first, last)

    def _add_noise(self, track, alone):
        chance = self._chance
        for _ in range(chance.choice([0, 0, 0, 0, 1] if alone else [0, 0, 0, 1, 2, 4])):
            rooms.add(track, self._any(self._slaps) * chance.uniform(0.2, 3), chance.integers(SIZE))
        if chance.random() < 0.5:  # a card, or a button
            rooms.add(track, self._any(self._slaps) * chance.uniform(0, 0.3), chance.integers(SIZE))
        if chance.random() < (0.04 if alone else 0.2):
            rooms.add(
                track, self._any(self._laughs) * chance.uniform(0.2, 1.3), chance.integers(SIZE)
            )
        for sounds, share, down_db in (
            (self._talk, 0.88, chance.triangular(3, 9, 33)),
            (self._music, 0.15, chance.uniform(6, 30)),
            (self._hiss, 1, chance.triangular(8, 40, 65)),
        ):
            if chance.random() < share:
                sound = self._any(sounds)
                at = chance.integers(len(sound) - SIZE + 1)
                track += sound[at : at + SIZE] * 10 ** (-down_db / 20)

    def _mel(self, track, centres):
        chance = self._chance
        if chance.random() < 0.08:
            top = np.abs(track).max() * chance.uniform(0.3, 0.9)
            track = track.clip(-top, top)
        frames = np.lib.stride_tricks.sliding_window_view(track, FFT)[centres - FFT // 2]
        microphone = np.interp(np.linspace(0, 6, BANDS), range(7), chance.normal(0, 0.2, 7))
        return levelled(log_mel_of(frames) + microphone.astype(np.float32))


def uneven(chance, word):
    """People let a word trail off, and stress it unevenly, far more than synthetic voices do."""
    bass = np.convolve(word, _SMOOTH, "same")
    fading_db = np.array([chance.uniform(-5, 0), 0, 0, -0.7, -1, -1])
    fading_db[3:] *= chance.choice([0, chance.uniform(0, 12)])
    gains = 10 ** ((fading_db + chance.normal(0, 1.5, 6) + chance.normal(0, 2, (2, 6))) / 20)
    at = np.linspace(0, 5, len(word))
    word = np.interp(at, range(6), gains[0]) * bass + np.interp(at, range(6), gains[1]) * (
        word - bass
    )
    return (word / word.std() * 0.9).astype(np.float32)


def labels(said, centres):
    spoken, rows = np.zeros(FRAMES, np.float32), np.zeros((FRAMES, said[0][2].shape[1]), np.float32)
    for start, length, taught in said:
        inside = (centres >= start) & (centres < start + length)
        nearest = np.rint((centres[inside] - start) / length * len(taught)).astype(int)
        spoken[inside], rows[inside] = 1, taught[nearest.clip(max=len(taught) - 1)]
    return spoken, rows


def knock(chance):
    """Anything else that is hit or dropped."""
    t = rooms.times(0.3)
    sound = chance.normal(size=len(t)) * np.exp(-t / chance.uniform(0.002, 0.05))
    for hz in np.exp(chance.uniform(np.log(70), np.log(4000), chance.integers(4))):
        sound += (
            chance.uniform(0, 2)
            * np.sin(2 * np.pi * hz * t)
            * np.exp(-t / chance.uniform(0.01, 0.07))
        )
    return rooms.filtered(sound, colour(chance, 7))

"""Learns how one person says each word, from untrimmed tries."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from slapbox.game.deck import Card
from slapbox.hearing.features import FRAME, FRAME_US, FRAMES, Features, Floats, Sound, cut
from slapbox.hearing.levels import decibels, noise_db, powers, word_in
from slapbox.hearing.matching import NO_MATCH, find
from slapbox.hearing.words import Flaw, Span

SHORTEST, LONGEST = 7, 54  # frames
LENGTH_RATIO = 1.8  # between two takes
ALIKE = -0.12
MOST_HEARD = 10  # so that a template keeps following a voice that changes
CLEAR_DB = 25  # over the room
CLIPPED_SHARE = 0.03  # of the word's samples


@dataclass(frozen=True, eq=False)
class Take:
    samples: Floats  # the whole try
    span: Span  # of the word in it
    level_db: float
    template: Sound
    window: Sound  # the word and what is around it
    heard: int = 2  # how many words the template stands for. A try counts double.

    def refined(self, sound: Sound, frames: range) -> "Take":
        """With the same word as it was said in play, which is seldom quite as it was taught."""
        ((score, path),) = find([self.template], sound, range(frames.start - 4, frames.start + 5))
        if score < ALIKE:
            return self
        heard = min(self.heard + 1, MOST_HEARD)
        rows = (
            old + (new[path] - old) / heard for old, new in zip(self.template, sound, strict=True)
        )
        return replace(self, template=Sound(*rows), heard=heard)


Voice = Mapping[Card, tuple[Take, Take]]


class Enrolment:
    """A word is learned once two of its tries agree."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self._waiting: dict[Card, list[Take]] = {}
        self.voice: dict[Card, tuple[Take, Take]] = {}

    def knows(self, word: Card) -> bool:
        return word in self.voice

    def add(self, word: Card, samples: Floats) -> Flaw | None:
        """None if the try is good. One that is `UNLIKE` may yet pair with a later one."""
        if self.knows(word):
            return None
        take = _take(self._features, samples)
        if isinstance(take, Flaw):
            return take
        earlier = self._waiting.setdefault(word, [])
        best = max(earlier, key=lambda other: likeness(take, other), default=None)
        if best and likeness(take, best) >= ALIKE:
            self.voice[word] = best, take
            del self._waiting[word]
            return None
        earlier.append(take)
        return Flaw.UNLIKE if best else None


def recalled(features: Features, first: Floats, second: Floats) -> tuple[Take, Take] | None:
    """Two tries that agreed when they were said. A later model does not get to doubt that."""
    one, other = _take(features, first), _take(features, second)
    return None if isinstance(one, Flaw) or isinstance(other, Flaw) else (one, other)


def _take(features: Features, samples: Floats) -> Take | Flaw:
    power = powers(samples)
    loud = word_in(power)
    if not loud:
        return Flaw.SILENT
    if np.mean(np.abs(samples[loud.start * FRAME : loud.stop * FRAME]) > 0.98) > CLIPPED_SHARE:
        return Flaw.CLIPPED
    if len(loud) > LONGEST:
        return Flaw.TOO_LONG
    first = loud.start - (FRAMES - len(loud)) // 2
    window = features(cut(samples, first * FRAME))
    word = _likeliest_run(window.spoken)
    level_db = decibels(float(power[loud.start : loud.stop].mean()))
    if 2 * len(word) < len(loud) and level_db > noise_db(power) + CLEAR_DB:
        word = range(loud.start - first, loud.stop - first)  # a hum or a moo will do as a word
    if len(word) < SHORTEST:
        return Flaw.TOO_SHORT
    span = Span((first + word.start) * FRAME_US, (first + word.stop) * FRAME_US)
    template = window.part(range(max(word.start - 1, 0), word.stop + 1))
    return Take(samples, span, level_db, template, window)


def _likeliest_run(odds: Floats) -> range:
    """The frames whose log odds have the greatest sum."""
    sums = np.cumsum([0, *odds])
    stop = int((sums - np.minimum.accumulate(sums)).argmax())
    return range(int(sums[: stop + 1].argmin()), stop)


def likeness(one: Take, other: Take) -> float:
    shorter, longer = sorted(len(each.template.frames) for each in (one, other))
    if longer > LENGTH_RATIO * shorter:
        return NO_MATCH
    (there,), (back,) = find([one.template], other.window), find([other.template], one.window)
    return (there.score + back.score) / 2


def learn(features: Features, tries: Mapping[Card, Iterable[Floats]]) -> Voice:
    """The words for which the tries, in order, are enough."""
    enrolment = Enrolment(features)
    for word, each in tries.items():
        for samples in each:
            enrolment.add(word, samples)
    return enrolment.voice

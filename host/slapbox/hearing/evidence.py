"""What one window of sound says about a turn, and how much is enough for a verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

import numpy as np

from slapbox.game.deck import Card
from slapbox.hearing.enrolment import Take, Voice
from slapbox.hearing.features import FRAME_US, FRAMES, Floats, Sound, unit
from slapbox.hearing.matching import Match, find
from slapbox.hearing.words import Cue, Span

BETTER_SHARE = 0.8  # of a word's score comes from the better of its two takes
OTHERS_SHARE = 0.15  # of a wrong word's score comes from the other players' takes of it
WHOLE_SHARE = 0.25  # and this from looking for all that was said in the player's takes
DUE_SHARE = 0.22  # of the due word's score counts against it
LOWEST = -0.25  # below this, one mismatch is as good as another
MOST_BEFORE, MOST_AFTER = 6, 10  # frames by which a word may be longer than its match


@dataclass(frozen=True)
class Evidence:
    word: Card  # the best match among the player's own takes
    is_due: bool
    frames: range  # of the window
    span: Span
    score: float
    due_score: float  # or its score on the pass before, if it led then and was higher
    may_go_on: bool = False  # someone is still speaking, and the due word would not be over yet
    voices: Mapping[int, float] = field(default_factory=dict)  # how like each seat's it is

    @property
    def since_us(self) -> int:
        """From the end of the match to the end of the window."""
        return (FRAMES - self.frames.stop) * FRAME_US

    @property
    def sureness(self) -> float:
        return self.score - DUE_SHARE * self.due_score


@dataclass(frozen=True)
class Thresholds:
    right: float = 0
    right_after_us: int = 60_000
    sureness: float = 0.05
    lead: float = 0.06
    wrong_after_us: int = 120_000  # since half a word may sound like the whole of another
    unfinished: float = 0.06  # taken off `sureness` for a word that is still being said
    settled_us: int = 240_000  # after which more sound changes little
    care: float = 0.025  # added to `sureness` and `lead` for each overruling

    def is_right(self, it: Evidence) -> bool:
        return it.is_due and it.since_us >= self.right_after_us and it.score >= self.right

    def may_be_wrong(self, it: Evidence) -> bool:
        """The word need not have ended yet."""
        is_near = it.sureness >= self.sureness - self.unfinished
        return is_near and not it.is_due and (it.may_go_on or it.since_us < self.settled_us)

    def is_wrong(self, it: Evidence, overrulings: int) -> bool:
        more = self.care * overrulings
        return (
            it.since_us >= self.wrong_after_us
            and not it.may_go_on
            and it.sureness >= self.sureness + more
            and it.score - it.due_score >= self.lead + more
        )


def weigh(
    cue: Cue,
    voices: Mapping[int, Voice],
    sound: Sound,
    starts: Span,
    now_us: int,
    last: Evidence | None,
) -> Evidence:
    """`last` is from the pass before, in the same turn."""
    first_us = now_us - FRAMES * FRAME_US
    allowed = range(*((each - first_us) // FRAME_US for each in starts))
    voice = voices[cue.seat]
    own = dict(zip(voice, _matches(list(voice.values()), sound, allowed), strict=True))
    word = max(own, key=lambda each: own[each].score)
    score, path = own[word]
    frames = range(path[0], path[-1] + 1)
    span = Span(first_us + frames.start * FRAME_US, first_us + frames.stop * FRAME_US)
    due_score = max(own[cue.word].score, last.due_score if last and last.is_due else LOWEST)
    alone = Evidence(word, word == cue.word, frames, span, score, due_score)
    if alone.is_due or score < LOWEST:
        return alone

    whole = sound.part(_whole_word(frames, sound.spoken))
    in_takes = fmean(find([whole], take.window)[0].score for take in voice[word])
    pairs = [it[word] for seat, it in voices.items() if seat != cue.seat and word in it]
    by_others = fmean(it.score for it in _matches(pairs, sound, allowed)) if pairs else score
    score += WHOLE_SHARE * (max(in_takes, LOWEST) - score) + OTHERS_SHARE * (by_others - score)
    speaker = sound.part(frames).voice
    likenesses = {seat: float(speaker @ _usual_voice(it)) for seat, it in voices.items()}
    due_end = frames.start + max(len(take.template.frames) for take in voice[cue.word])
    may_go_on = due_end > FRAMES and bool(sound.spoken[-3:].max() > 0)
    return replace(alone, score=score, may_go_on=may_go_on, voices=likenesses)


def _matches(pairs: Sequence[tuple[Take, Take]], sound: Sound, starts: range) -> list[Match]:
    """For each pair of takes: their joint score, and the better one's path."""
    found = find([take.template for pair in pairs for take in pair], sound, starts)
    ranked = (sorted(pair) for pair in zip(found[::2], found[1::2], strict=True))
    return [
        Match(worse.score + BETTER_SHARE * (better.score - worse.score), better.path)
        for worse, better in ranked
    ]


def _whole_word(frames: range, spoken: Floats) -> range:
    start, stop = frames.start, frames.stop
    while start > max(frames.start - MOST_BEFORE, 0) and spoken[start - 1] > 0:
        start -= 1
    while stop < min(frames.stop + MOST_AFTER, FRAMES) and spoken[stop] > 0:
        stop += 1
    return range(start, stop)


def _usual_voice(voice: Voice) -> Floats:
    return unit(np.sum([take.template.voice for pair in voice.values() for take in pair], axis=0))

"""What the microphone's process does: blocks of sound and requests in, replies out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from slapbox.game.deck import Card
from slapbox.hearing import words
from slapbox.hearing.capture import Block
from slapbox.hearing.enrolment import Enrolment, recalled
from slapbox.hearing.features import FRAME_US, Features, Floats
from slapbox.hearing.levels import SILENCE_DB, decibels, powers, word_in
from slapbox.hearing.messages import (
    Answer,
    Listen,
    Pair,
    Record,
    Reply,
    Request,
    RoundOver,
    Status,
    Take,
    Teach,
)
from slapbox.hearing.recogniser import Recogniser
from slapbox.hearing.sample_clock import SampleClock
from slapbox.hearing.words import RATE, Flaw, Span, Verdict

STATUS_SAMPLES = RATE // 10
CLIPPED = 0.98
PAUSE_US = 220_000  # after a word, which ends a take
BLIP_US = 200_000  # a shorter sound may not be the word, so it needs a longer pause
LONG_PAUSE_US = 900_000
PHRASE_PAUSE_US = 700_000  # for a take that is to be played: a name may have two parts
AROUND_US = 200_000  # of a wrong word, when it is played back
_NOBODY = 0  # a seat with no voice


class Ear:
    """The recogniser counts time in samples, and everyone else on the console's clock."""

    def __init__(self, features: Features) -> None:
        self._features, self._recogniser = features, Recogniser(features)
        self._clock = SampleClock(RATE)
        self._voices: Mapping[int, Mapping[Card, Pair]] = {}
        self._lessons: dict[int, Iterator[Card]] = {}  # by seat: the words that are left to learn
        self._turns_us: dict[int, int] = {}  # of the judged turns: the console's time, by ours
        self._record: Record | None = None
        self._skipped_us = 0  # of the take, as it began in the middle of a sound
        self._recent: list[Floats] = []  # since the last status

    def obey(self, request: Request) -> None:
        match request:
            case Record():
                self._record, self._skipped_us = request, 0
            case Teach(voices, drill):
                self._recogniser.drill = drill
                for seat in {*voices, *self._voices}:
                    if voices.get(seat) != self._voices.get(seat):
                        self._recogniser.set_voice(seat, None)
                        self._lessons[seat] = self._learn(seat, voices.get(seat, {}))
                self._voices = voices
            case Listen(cue, judged, overruled):
                t_us = self._own_us(cue.t_us)
                self._recogniser.set_care(cue.seat, overruled)
                self._recogniser.cue(replace(cue, t_us=t_us, seat=cue.seat if judged else _NOBODY))
                if judged:
                    self._turns_us[t_us] = cue.t_us
            case RoundOver(t_us):
                self._recogniser.end_round(self._own_us(t_us))

    def hear(self, block: Block, now_us: int) -> list[Reply]:
        samples = _floats(block.sound)
        self._clock.arrived(len(samples), block.arrived_us, block.after_gap)
        replies: list[Reply] = []
        if block.after_gap:  # a word with a piece missing may sound like another
            replies += map(Answer, self._turns_us.values())
            self._turns_us.clear()
        for heard in self._recogniser.feed(samples):
            if (turn_us := self._turns_us.pop(heard.cue.t_us, None)) is not None:
                replies.append(self._answer(turn_us, heard))
        self._recent.append(samples)
        if sum(map(len, self._recent)) >= STATUS_SAMPLES:
            replies.append(self._status(now_us))
            if self._record and (take := self._take(self._record)):
                replies.append(take)
                self._record = None
        return replies

    def study(self) -> None:
        """Learn one word, if any is left. A whole table's at once would take a Pi many seconds."""
        if (seat := next(iter(self._lessons), None)) and not next(self._lessons[seat], None):
            del self._lessons[seat]

    def _learn(self, seat: int, takes: Mapping[Card, Pair]) -> Iterator[Card]:
        voice = {}
        for word, (first, second) in takes.items():
            if pair := recalled(self._features, _floats(first), _floats(second)):
                voice[word] = pair
            yield word
        self._recogniser.set_voice(seat, voice)

    def _answer(self, turn_us: int, heard: words.Heard) -> Answer:
        if heard.verdict is not Verdict.WRONG or not heard.span:
            return Answer(turn_us)
        start_us, end_us = heard.span
        sound = self._recogniser.sound(Span(start_us - AROUND_US, end_us + AROUND_US))
        shift_us = turn_us - heard.cue.t_us
        span = Span(start_us + shift_us, end_us + shift_us)
        return Answer(turn_us, heard.word, span, _bytes(sound))

    def _status(self, now_us: int) -> Status:
        samples, self._recent = np.concatenate(self._recent), []
        return Status(
            decibels(float(powers(samples).max(initial=10 ** (SILENCE_DB / 10)))),
            self._recogniser.noise_db,
            bool(np.abs(samples).max() > CLIPPED),
            now_us - self._clock.time_us(self._clock.samples),
            self._recogniser.too_noisy,
        )

    def _take(self, record: Record) -> Take | None:
        """A sound that is under way at the start is passed over: it may be the box's own voice."""
        start_us = self._own_us(record.from_us)
        length_us = min(self._clock.samples * 1_000_000 // RATE - start_us, record.most_us)
        out_of_time = length_us >= record.most_us
        if length_us - self._skipped_us < PAUSE_US and not out_of_time:
            return None
        samples = self._recogniser.sound(Span(start_us + self._skipped_us, start_us + length_us))
        frames = word_in(powers(samples))
        word = Span(frames.start * FRAME_US, frames.stop * FRAME_US) if frames else None
        if word and word.start_us <= FRAME_US:
            self._skipped_us += word.end_us
            return None
        is_over = word and length_us - self._skipped_us >= word.end_us + _pause_us(word, record)
        if not (is_over or out_of_time):
            return None
        take = Take(record.from_us, _bytes(samples), word)
        if not word:
            return take._replace(flaw=Flaw.SILENT, early=self._skipped_us >= BLIP_US)
        if record.earlier is not None:
            return self._with_earlier(take, [*record.earlier, take.sound])
        clipped = np.mean(np.abs(samples) > CLIPPED) > 0.01
        return take._replace(flaw=Flaw.CLIPPED if clipped else None)

    def _with_earlier(self, take: Take, tries: list[bytes]) -> Take:
        enrolment = Enrolment(self._features)
        *_, flaw = (enrolment.add("word", _floats(sound)) for sound in tries)
        if not enrolment.knows("word"):
            return take._replace(flaw=flaw)
        first, second = (_bytes(each.samples) for each in enrolment.voice["word"])
        return take._replace(pair=(first, second))

    def _own_us(self, t_us: int) -> int:
        return t_us - self._clock.time_us(0)


def _pause_us(word: Span, record: Record) -> int:
    if word.end_us - word.start_us < BLIP_US:
        return LONG_PAUSE_US
    return PHRASE_PAUSE_US if record.earlier is None else PAUSE_US


def _floats(sound: bytes) -> Floats:
    return np.frombuffer(sound, "<i2").astype(np.float32) / np.float32(32768)


def _bytes(samples: Floats) -> bytes:
    return (samples * 32768).round().clip(-32768, 32767).astype("<i2").tobytes()

"""Says whether each turn's word was right. It has no clock, thread or device.

While a turn is open, it looks in the last 1.2 s of sound for each of that player's takes. Such a
pass is costly, so it is made only when a word may just have ended, and at most every 100 ms.
The answers depend on the samples and the cues, not on how the samples were cut into blocks.
"""

from collections import Counter, deque
from dataclasses import dataclass, field
from statistics import median

import numpy as np

from slapbox.game.deck import Card
from slapbox.game.settings import Pace
from slapbox.hearing.enrolment import Take, Voice
from slapbox.hearing.evidence import Evidence, Thresholds, weigh
from slapbox.hearing.features import FRAME_US, FRAMES, WINDOW, Features, Floats, Sound, cut
from slapbox.hearing.levels import SILENCE_DB, has_just_faded, noise_db, powers
from slapbox.hearing.words import RATE, Cue, Heard, Span, Verdict

STEP = RATE // 10  # samples between passes
STEP_US = 100_000
WINDOW_US = FRAMES * FRAME_US
LONGEST_GAP_US = 400_000  # between passes, since noise can hide the end of a word
KEPT_STEPS = 60  # of sound, for a late cue and for playing a word back

# When a word may begin, from its turn. At the box's pace, the player first has to see the turn.
STARTS_US = {Pace.PLAYERS: (-400_000, 550_000), Pace.BOX: (-300_000, 900_000)}
FIRST_PASS_US = {Pace.PLAYERS: 300_000, Pace.BOX: 500_000}
UNDER_WAY_US = 300_000  # until then, a player cannot have seen that the round is over
LONGEST_WORD_US = 800_000
AFTER_NEXT_TURN_US = {Pace.PLAYERS: 400_000, Pace.BOX: 600_000}
GRACE_US = 200_000  # past the deadline, for a wrong word that is only just ending
EARLY_US = 100_000
OVERLAP_US = 100_000  # of a word with the echo of the one before
SURELY_OWN_VOICE = 0.05  # a lead that another player's word seldom has
OTHER_VOICE = 0.2  # a lead that leaves no doubt

NOISY_DB = 9  # the room is this close to the players' voices
RECENT_TURNS = 8


@dataclass
class _Turn:
    cue: Cue
    before: Heard | None = None  # the answer to the turn before, once there is one
    after: Cue | None = None
    round_end_us: int | None = None
    last: Evidence | None = field(default=None, repr=False)
    last_us: int | None = None

    @property
    def starts(self) -> Span:
        early_us, late_us = (self.cue.t_us + each for each in STARTS_US[self.cue.pace])
        if self.before and self.before.span:
            early_us = max(early_us, self.before.span.end_us - OVERLAP_US)
        if self.after:
            late_us = min(late_us, self.after.t_us)
        if self.round_end_us is not None:  # the box is about to speak, and so is everyone else
            late_us = min(late_us, max(self.round_end_us, self.cue.t_us + UNDER_WAY_US))
        return Span(early_us, late_us)

    @property
    def first_pass_us(self) -> int:
        return self.cue.t_us + FIRST_PASS_US[self.cue.pace]

    @property
    def deadline_us(self) -> int:
        last_us = self.starts.end_us + LONGEST_WORD_US
        if self.after:
            return min(last_us, self.after.t_us + AFTER_NEXT_TURN_US[self.cue.pace])
        return last_us


class Recogniser:
    def __init__(self, features: Features, thresholds: Thresholds | None = None) -> None:
        self.drill = False  # twice the passes, to see whether the computer keeps up
        self._features = features
        self._thresholds = thresholds or Thresholds()
        self._voices: dict[int, dict[Card, tuple[Take, Take]]] = {}
        self._care: Counter[int] = Counter()
        self._steps: deque[Floats] = deque(maxlen=KEPT_STEPS)
        self._powers: deque[Floats] = deque(maxlen=KEPT_STEPS)
        self._rest: Floats = np.zeros(0, np.float32)  # less than a step
        self._heard_us = 0  # the end of the last whole step
        self._passed_us = 0  # the end of the last window looked at
        self._open: list[_Turn] = []
        self._box: list[Span] = []
        self._recent: deque[Heard] = deque(maxlen=RECENT_TURNS)
        self._latest: Heard | None = None

    def set_voice(self, seat: int, voice: Voice | None) -> None:
        """Give only the words of the deck in play. A seat with no voice is never accused."""
        if voice:
            self._voices[seat] = dict(voice)
        else:
            self._voices.pop(seat, None)

    def set_care(self, seat: int, overrulings: int) -> None:
        """Each time that the table overruled a call on this player, the next must be surer."""
        self._care[seat] = overrulings

    def cue(self, cue: Cue) -> None:
        """In order of time. It may come before its sound, or a few seconds after."""
        if self._open:
            self._open[-1].after = self._open[-1].after or cue
        follows = cue.previous is not None and not self._open
        self._open.append(_Turn(cue, self._latest if follows else None))

    def end_round(self, t_us: int) -> None:
        """A word that begins after this is nobody's turn. One under way is still judged."""
        for turn in self._open:
            if turn.round_end_us is None:
                turn.round_end_us = t_us

    def box_sounds(self, span: Span) -> None:
        """Nobody is accused of a word that overlaps this."""
        oldest_us = self._heard_us - KEPT_STEPS * STEP_US
        self._box = [each for each in self._box if each.end_us > oldest_us] + [span]

    def feed(self, samples: Floats) -> list[Heard]:
        """Takes any number of samples from -1 to 1. Returns the answers that they settle."""
        self._rest = np.concatenate([self._rest, np.nan_to_num(samples)], dtype=np.float32)
        answers = self._catch_up()
        while len(self._rest) >= STEP:
            step, self._rest = self._rest[:STEP].copy(), self._rest[STEP:]
            self._steps.append(step)
            self._powers.append(powers(step))
            self._heard_us += STEP_US
            answers += self._catch_up()
        return answers

    def finish(self) -> list[Heard]:
        """The sound has ended, so the turns that are still open are unsure."""
        return [self._close(each, self._unsure(each)) for each in list(self._open)]

    def sound(self, span: Span) -> Floats:
        """From the last 6 s, and silence for the rest."""
        first_us = self._heard_us - len(self._steps) * STEP_US
        start, end = ((each - first_us) * RATE // 1_000_000 for each in span)
        return cut(np.concatenate([*self._steps, self._rest]), start, end - start)

    @property
    def noise_db(self) -> float:
        """The room between words, below full scale."""
        return noise_db(np.concatenate(self._powers)) if self._powers else SILENCE_DB

    @property
    def too_noisy(self) -> bool:
        """The room is nearly as loud as the players, and few of their last words were made out."""
        sure = sum(each.verdict is not Verdict.UNSURE for each in self._recent)
        levels = [pair[0].level_db for voice in self._voices.values() for pair in voice.values()]
        if not levels or len(self._recent) < RECENT_TURNS or sure > RECENT_TURNS // 4:
            return False
        return self.noise_db > median(levels) - NOISY_DB

    def _catch_up(self) -> list[Heard]:
        answers: list[Heard] = []
        while self._open:
            first_us = -(-self._open[0].first_pass_us // STEP_US) * STEP_US
            now_us = max(self._passed_us + STEP_US, first_us)
            if now_us > self._heard_us:
                break
            self._passed_us = now_us
            answers += self._pass(now_us)
        return answers

    def _pass(self, now_us: int) -> list[Heard]:
        answers = []
        window = self.sound(Span(now_us - WINDOW_US, now_us))[:WINDOW]
        turns = [each for each in self._open if now_us >= each.first_pass_us]
        known = [each for each in turns if each.cue.word in self._voices.get(each.cue.seat, {})]
        sound = None
        if window.any() and any(self._is_worth_a_pass(each, window, now_us) for each in known):
            sound = self._features(window)
        for turn in turns:
            heard = None
            if turn not in known:
                heard = self._unsure(turn)
            elif sound:
                heard = self._judge(turn, sound, now_us)
            if not heard and now_us >= turn.deadline_us + GRACE_US * self._is_suspect(turn):
                heard = self._unsure(turn)
            if heard:
                answers.append(self._close(turn, heard))
        return answers

    def _is_worth_a_pass(self, turn: _Turn, window: Floats, now_us: int) -> bool:
        if self._is_suspect(turn):
            return True
        waited_us = now_us - (turn.last_us or turn.first_pass_us - STEP_US)
        longest_us = LONGEST_GAP_US // 2 if self.drill else LONGEST_GAP_US
        return waited_us >= longest_us or has_just_faded(window, self.noise_db)

    def _is_suspect(self, turn: _Turn) -> bool:
        return bool(turn.last and self._thresholds.may_be_wrong(turn.last))

    def _judge(self, turn: _Turn, sound: Sound, now_us: int) -> Heard | None:
        cue, turn.last_us = turn.cue, now_us
        turn.last = now = weigh(cue, self._voices, sound, turn.starts, now_us, turn.last)
        if self._thresholds.is_right(now):
            one, other = (it.refined(sound, now.frames) for it in self._voices[cue.seat][cue.word])
            self._voices[cue.seat][cue.word] = one, other
            return Heard(cue, Verdict.RIGHT, now_us, now.word, now.span)
        if (
            self._thresholds.is_wrong(now, self._care[cue.seat])
            and self._is_this_players(turn, now)
            and not self.too_noisy
        ):
            return Heard(cue, Verdict.WRONG, now_us, now.word, now.span)
        return None

    def _is_this_players(self, turn: _Turn, now: Evidence) -> bool:
        start_us, end_us = now.span
        if any(box.start_us < end_us and start_us < box.end_us for box in self._box):
            return False

        def lead_over(other: Cue) -> float:
            """Of this player's voice over another's, or 0 if the box does not know theirs."""
            own = now.voices[turn.cue.seat]
            return own - now.voices.get(other.seat, own)

        if now.voices[turn.cue.seat] < max(now.voices.values()) - OTHER_VOICE:
            return False
        # The next player may have been early.
        if after := turn.after:
            theirs = now.word == after.word and start_us > (turn.cue.t_us + after.t_us) // 2
            least = SURELY_OWN_VOICE if theirs else 0
            may_be_theirs = theirs or start_us > after.t_us + STARTS_US[after.pace][0]
            if may_be_theirs and lead_over(after) < least:
                return False
        # The last player may have been late, unless their word is known to be over.
        if before := turn.before:
            repeats, early = now.word == turn.cue.previous, start_us < turn.cue.t_us - EARLY_US
            if repeats and before.span:
                return lead_over(before.cue) > -SURELY_OWN_VOICE
            if not before.span and (repeats or early):
                return lead_over(before.cue) > SURELY_OWN_VOICE
        elif now.word == turn.cue.previous:
            return False
        # A match that begins as early as it may is the tail of something earlier.
        return start_us > turn.cue.t_us + STARTS_US[turn.cue.pace][0] + FRAME_US

    def _unsure(self, turn: _Turn) -> Heard:
        return Heard(turn.cue, Verdict.UNSURE, self._passed_us)

    def _close(self, turn: _Turn, heard: Heard) -> Heard:
        place = self._open.index(turn)
        del self._open[place]
        if place < len(self._open) and self._open[place].cue is turn.after:
            self._open[place].before = heard
        if turn.after is None:
            self._latest = heard
        if turn.cue.word in self._voices.get(turn.cue.seat, {}):
            self._recent.append(heard)
        return heard

"""What the microphone's process does with sound, on a console clock that is far from its own."""

import numpy as np
import pytest

from slapbox.hearing.capture import BLOCK_SAMPLES, Block
from slapbox.hearing.ear import Ear
from slapbox.hearing.messages import Answer, Listen, Record, Status, Take, Teach
from slapbox.hearing.sample_clock import SampleClock
from slapbox.hearing.words import RATE, Cue, Flaw
from tests.hearing.tones import CHANT, WORD_US, ToneFeatures, a_try, room, say

START_US = 7_000_000_000


def pcm(samples):
    return (samples.clip(-1, 1) * 32767).astype("<i2").tobytes()


def play(ear, samples, requests, kind, gap_at=None, lag_us=0):
    """Blocks arrive up to 30 ms late. The requests follow the first few."""
    replies = []
    for number, block in enumerate(samples.reshape(-1, BLOCK_SAMPLES)):
        now_us = START_US + (number + 1) * 20_000 + number % 4 * 10_000
        replies += ear.hear(Block(pcm(block), now_us, number == gap_at), now_us + lag_us)
        for request in requests if number == 4 else ():
            ear.obey(request)
        ear.study()
    return [reply for reply in replies if isinstance(reply, kind)]


def answers(word, judged=True, second_us=WORD_US, **how):
    voice = {each: (pcm(a_try(each)), pcm(a_try(each, length_us=second_us))) for each in CHANT}
    requests = Teach({2: voice}), Listen(Cue(START_US + 1_000_000, 2, "cat"), judged)
    sound = room(2_600_000, (1_100_000, say(word)))
    return play(Ear(ToneFeatures()), sound, requests, Answer, **how)


def take_of(*sounds, earlier=None):
    request = Record(START_US + 200_000, 2_000_000, earlier)
    (take,) = play(Ear(ToneFeatures()), room(2_400_000, *sounds), [request], Take)
    return take


def test_a_wrong_word_comes_with_its_time_on_the_consoles_clock_and_its_sound():
    (answer,) = answers("pizza")
    assert (answer.turn_us, answer.wrong_word) == (START_US + 1_000_000, "pizza")
    said_us = START_US + 1_100_000
    assert answer.span == pytest.approx((said_us, said_us + WORD_US), abs=60_000)
    energy = np.square(np.frombuffer(answer.sound, "<i2") / 32767).sum()
    assert energy == pytest.approx(np.square(say("pizza")).sum(), rel=0.05)


def test_a_right_word_a_turn_with_sound_missing_and_an_unjudged_turn_accuse_nobody():
    assert answers("cat") == answers("pizza", gap_at=60) == [Answer(START_US + 1_000_000)]
    assert answers("pizza", judged=False) == []


def test_kept_takes_serve_though_they_would_not_be_taken_as_a_pair_today():
    slow = 600_000, say("cat", length_us=700_000)
    assert take_of(slow, earlier=[pcm(a_try("cat"))]).flaw is Flaw.UNLIKE
    assert answers("pizza", second_us=700_000)[0].wrong_word == "pizza"


def test_a_take_ends_soon_after_its_word_and_two_alike_are_a_pair():
    first = take_of((600_000, say("cat")), earlier=[])
    assert (first.flaw, first.pair) == (None, None)
    assert first.word == pytest.approx((400_000, 400_000 + WORD_US), abs=40_000)
    assert len(first.sound) / 2 / RATE < 1.25
    second = take_of((900_000, say("cat")), earlier=[first.sound])
    assert second.pair == (first.sound, second.sound)
    assert take_of((600_000, say("goat")), earlier=[first.sound]).flaw is Flaw.UNLIKE


def test_a_slow_televisions_echo_of_the_box_is_left_out_of_the_take():
    own = 100_000, say("taco")
    take = take_of(own, (1_000_000, say("cat")))
    loud = np.abs(np.frombuffer(take.sound, "<i2")) > 1000
    assert np.ptp(np.flatnonzero(loud)) / RATE == pytest.approx(WORD_US / 1e6, abs=0.02)
    assert take_of(own)[3:5] == (Flaw.SILENT, True)


def test_silence_and_clipping_are_flaws():
    assert take_of()[3:5] == (Flaw.SILENT, False)
    assert take_of((600_000, say("cat", level=3))).flaw is Flaw.CLIPPED


def test_the_status_gives_level_noise_clipping_and_lag():
    sound = room(2_000_000, (1_000_000, say("cat")), (1_600_000, say("cat", level=3)))
    statuses = play(Ear(ToneFeatures()), sound, [], Status, lag_us=800_000)
    quiet, spoken, shouted = (statuses[i] for i in (8, 11, 17))
    assert len(statuses) == 20
    assert (quiet.level_db, spoken.noise_db, spoken.level_db) == pytest.approx(
        (-61, -61, -17), abs=2
    )
    assert (spoken.clipped, shouted.clipped) == (False, True)
    assert all(800_000 <= status.lag_us <= 830_000 for status in statuses)


@pytest.mark.parametrize("ppm", [-300, 300])
def test_samples_keep_their_times_through_jitter_drift_and_a_gap(ppm):
    clock, lost_us = SampleClock(RATE), 0
    for block in range(1, 3001):
        lost_us += 250_000 * (block == 2000)
        true_us = START_US + round(block * 20_000 * (1 + ppm / 1e6)) + lost_us
        clock.arrived(BLOCK_SAMPLES, true_us + (block % 10) * 9000, after_gap=block == 2000)
        assert block < 10 or clock.time_us(clock.samples) == pytest.approx(true_us, abs=1500)

"""Remakes host/slapbox/hearing/learned.npz: `make hearing SPEECH=FOLDER`.

It tunes Whisper's first layers so that two takes of a word match in any room, and other words do
not. docs/listening-figures.md says what the folder holds.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import distributed

from slapbox.hearing.encoder import LEARNED
from slapbox.hearing.model import load_weights
from tools.hearing.lessons import Lessons, vocabulary
from tools.hearing.losses import losses
from tools.hearing.network import Network
from tools.hearing.recordings import Use, babble
from tools.hearing.synthetic import families

STEPS, WARM_UP, REPORT_EVERY = 16_000, 50, 500
PROCESSES = 2  # each with its own batches, which is faster than one with two threads
RATE = 9e-4  # at three times this, the layers forget what they knew of real voices


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of the recordings")
    parser.add_argument("--out", type=Path, default=LEARNED)
    parser.add_argument("--steps", type=int, default=STEPS)
    options = parser.parse_args()
    weights, talk = load_weights(), babble(options.folder, Use.LEARNING)
    words = vocabulary(families(), options.folder)
    with tempfile.TemporaryDirectory() as meeting:
        torch.multiprocessing.spawn(learn, (meeting, weights, words, talk, options), PROCESSES)


def learn(rank, meeting, weights, words, talk, options):
    distributed.init_process_group(
        "gloo", f"file://{meeting}/here", rank=rank, world_size=PROCESSES
    )
    threadpool_limits(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    network, sums = Network(weights), Counter()
    optimisers, compiled = optimisers_for(network), torch.compile(network)
    for step, (mel, *labels) in zip(
        range(1, options.steps + 1), Lessons(words, talk, rank), strict=False
    ):
        found = losses(*compiled(mel), *labels)
        sum(found.values()).backward()
        share_gradients(network)
        rate = RATE * min(step / WARM_UP, 1, (options.steps - step + 1) / options.steps / 0.7)
        for each in optimisers:
            each.param_groups[0]["lr"] = rate
            each.step()
            each.zero_grad()
        sums.update({name: each.item() / REPORT_EVERY for name, each in found.items()})
        if rank == 0 and (step % REPORT_EVERY == 0 or step == options.steps):
            print(step, *(f"{name} {each:.3f}" for name, each in sums.items()), flush=True)
            sums.clear()
            np.savez(options.out, **network.shipped())


def optimisers_for(network):
    learned = network.learned()
    thin = [learned.pop(name) for name in list(learned) if name.endswith(("left", "right"))]
    return [
        torch.optim.Muon(thin, weight_decay=0.15, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(learned.values(), betas=(0.9, 0.98), weight_decay=0.02),
    ]


def share_gradients(network):
    gradients = [each.grad for each in network.parameters()]
    flat = torch.cat([each.flatten() for each in gradients])
    distributed.all_reduce(flat)
    flat /= flat.norm()  # so that no odd batch counts for more than the rest
    for each, shared in zip(gradients, flat.split([it.numel() for it in gradients]), strict=True):
        each.copy_(shared.view_as(each))


if __name__ == "__main__":
    main()

"""`python teacher.py REPOSITORY REVISION FILE.npy`: embeds the words on standard input.

It runs in an environment of its own, since transformers needs an older tokenizers than
Tableside does. So it imports nothing from Tableside.
"""

import sys

import numpy as np
from sentence_transformers import SentenceTransformer

_MOST_TOKENS = 8  # as in the shipped table


def main(repository: str, revision: str, path: str) -> None:
    model = SentenceTransformer(repository, revision=revision, device="cpu")
    model.max_seq_length = _MOST_TOKENS
    np.save(path, model.encode(sys.stdin.read().split(), batch_size=128, show_progress_bar=True))


if __name__ == "__main__":
    main(*sys.argv[1:])

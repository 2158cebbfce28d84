"""Trains gensim's word2vec on what `medsem export --format tokens` wrote, and saves the vectors in word2vec's binary format.

    word2vec.py default|tuned OUT TOKENS
"""

import os
import sys

from gensim.models import Word2Vec

SETTINGS = {
    "default": {},
    "tuned": {"sg": 1, "window": 30, "vector_size": 200, "min_count": 2, "sample": 1e-4},
}

kind, out, tokens = sys.argv[1:]
with open(tokens, encoding="utf-8") as file:
    corpus = [[sys.intern(token) for token in line.split()] for line in file]
# With more than one worker, two runs give different vectors.
vectors = Word2Vec(corpus, workers=1, seed=1, **SETTINGS[kind]).wv
vectors.save_word2vec_format(f"{out}.draft", binary=True)
os.replace(f"{out}.draft", out)

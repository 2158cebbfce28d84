"""Trains gensim's word2vec on JSON Lines corpora, and saves the vectors in word2vec's binary format.

    word2vec.py default|tuned OUT CORPUS.jsonl.gz...
"""

import gzip
import json
import os
import re
import sys

from gensim.models import Word2Vec
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

SETTINGS = {
    "default": {},
    "tuned": {"sg": 1, "window": 30, "vector_size": 200, "min_count": 2, "sample": 1e-4},
}
WORD = re.compile("[a-z0-9]+")


def read_documents(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for line in file:
            words = WORD.findall(json.loads(line)["text"].lower())
            yield [sys.intern(word) for word in words if word not in ENGLISH_STOP_WORDS]


kind, out, *corpora = sys.argv[1:]
corpus = [document for path in corpora for document in read_documents(path)]
# With more than one worker, two runs give different vectors.
vectors = Word2Vec(corpus, workers=1, seed=1, **SETTINGS[kind]).wv
vectors.save_word2vec_format(f"{out}.draft", binary=True)
os.replace(f"{out}.draft", out)

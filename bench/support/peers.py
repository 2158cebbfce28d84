"""What people would run in medsem's place. Each job imports only what it needs.

    peers.py count CORPUS.jsonl.gz...
    peers.py word2vec OUT CORPUS.jsonl.gz...
    peers.py similar VECTORS WORD
    peers.py scan COUNT DIMENSIONS QUERIES      prints seconds
    peers.py te MATRIX.json                     prints seconds and scores
"""

import gzip
import json
import os
import re
import statistics
import sys
import time

# These would keep OpenBLAS from using the processor's best kernels.
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)


def read_texts(paths):
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            for line in file:
                yield json.loads(line)["text"]


def count(*corpora):
    from sklearn.feature_extraction.text import CountVectorizer

    CountVectorizer(stop_words="english").fit_transform(read_texts(corpora))


def word2vec(out, *corpora):
    from gensim.models import Word2Vec
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS as stop_words

    split = re.compile("[a-z0-9]+").findall
    corpus = [[word for word in split(text.lower()) if word not in stop_words] for text in read_texts(corpora)]
    Word2Vec(corpus, workers=os.cpu_count(), seed=1).wv.save(out)


def similar(path, word):
    from gensim.models import KeyedVectors

    print(KeyedVectors.load(path).most_similar(word))


def scan(size, dimensions, queries):
    import numpy
    from gensim.models import KeyedVectors

    vectors = KeyedVectors(int(dimensions))
    keys = [f"term{number}" for number in range(int(size))]
    vectors.add_vectors(keys, numpy.random.default_rng(1).standard_normal((len(keys), int(dimensions)), "float32"))
    vectors.most_similar(keys[-1])
    start = time.perf_counter()
    for key in keys[: int(queries)]:
        vectors.most_similar(key)
    print(json.dumps({"seconds": time.perf_counter() - start}))


def te(path):
    import numpy
    from scipy.sparse import csr_matrix

    def incidence(lists, width):
        offsets = numpy.cumsum([0] + [len(ids) for ids in lists])
        return csr_matrix((numpy.ones(offsets[-1], "float32"), numpy.concatenate(lists), offsets), (len(lists), width))

    with open(path, encoding="utf-8") as file:
        job = json.load(file)
    total = job["documents"]
    document_contexts = incidence(job["contextDocuments"], total).T.tocsr()
    term_documents = incidence(job["termDocuments"], total)
    own_contexts = numpy.array(job["termContexts"])
    first, second = numpy.array(job["pairs"]).T

    def score_all():
        rows = term_documents @ document_contexts
        owners = numpy.repeat(numpy.arange(rows.shape[0]), numpy.diff(rows.indptr))
        rows.data[rows.indices == own_contexts[owners]] = 0
        rows.eliminate_zeros()
        sizes = numpy.diff(term_documents.indptr).astype(float)
        together = numpy.asarray(term_documents[first].multiply(term_documents[second]).sum(axis=1)).ravel()
        with numpy.errstate(divide="ignore"):
            ppmi = numpy.maximum(0, numpy.log(together * total / (sizes[first] * sizes[second])))
        para = numpy.zeros(len(first))
        dense = numpy.zeros(rows.shape[1])
        for pair, (a, b) in enumerate(zip(first, second)):
            in_a, in_b = slice(*rows.indptr[a : a + 2]), slice(*rows.indptr[b : b + 2])
            dense[rows.indices[in_a]] = rows.data[in_a]
            x, y = dense[rows.indices[in_b]], rows.data[in_b]
            para[pair] = (x * y / numpy.maximum(numpy.maximum(x, y), 0 if a == b else together[pair]) ** 2).sum()
            dense[rows.indices[in_a]] = 0
        return 0.5 * para / job["scales"]["para"] + 0.5 * ppmi / job["scales"]["ppmi"]

    times = []
    for _ in range(job["runs"]):
        start = time.perf_counter()
        scores = score_all()
        times.append(time.perf_counter() - start)
    print(json.dumps({"seconds": statistics.median(times), "scores": scores.tolist()}))


{"count": count, "word2vec": word2vec, "similar": similar, "scan": scan, "te": te}[sys.argv[1]](*sys.argv[2:])

"""The classic ways to weigh counts, which have a row for each text and a column for each term."""

from typing import TypeAlias

import numpy as np
from scipy import linalg, sparse

Matrix: TypeAlias = sparse.csr_array


def rarity(counts: Matrix) -> np.ndarray:
    """BM25's inverse document frequency of each term."""
    texts = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.log1p((counts.shape[0] - texts + 0.5) / (texts + 0.5)).astype(np.float32)


def bm25(counts: Matrix, k1: float = 1.5, b: float = 0.75) -> Matrix:
    """Terms by texts, so that `queries @ bm25(counts)` has every text's score for every query."""
    lengths = counts.sum(axis=1)
    damping = k1 * (1 - b + b * lengths / max(lengths.sum() / max(len(lengths), 1), 1))
    weights = counts.copy()
    weights.data /= weights.data + np.repeat(damping, np.diff(counts.indptr))
    weights.data *= rarity(counts)[counts.indices]
    return weights.T.tocsr()


def idf(counts: Matrix) -> np.ndarray:
    """TF-IDF's inverse document frequency of each term."""
    texts = np.bincount(counts.indices, minlength=counts.shape[1])
    return 1 + np.log((1 + counts.shape[0]) / (1 + texts))


def tfidf(counts: Matrix, corpus: Matrix) -> Matrix:
    """Rows of length 1, whose products are cosines. Frequencies are those in `corpus`."""
    return unit_rows(weighted(counts, idf(corpus)))


def weighted(counts: Matrix, by_term: np.ndarray) -> Matrix:
    weights = counts.copy()
    weights.data *= by_term[counts.indices]
    return weights


def scores(queries: Matrix, weights: Matrix) -> np.ndarray:
    """`(queries @ weights).toarray()`, but faster, for no sparse product is built."""
    rows = weights[queries.indices]
    if (queries.data != 1).any():
        rows.data *= np.repeat(queries.data, np.diff(rows.indptr))
    repeating = (rows.data, rows.indices, rows.indptr[queries.indptr])
    return Matrix(repeating, shape=(queries.shape[0], weights.shape[1])).toarray()


def unit_rows(matrix: Matrix) -> Matrix:
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    scaled = matrix.copy()
    scaled.data /= np.repeat(np.maximum(lengths, 1e-9), np.diff(matrix.indptr))
    return scaled


def binary(counts: Matrix) -> Matrix:
    return (counts > 0).astype(np.float32)


def latent_axes(rows: Matrix, axes: int) -> np.ndarray:
    """Terms by the main axes of `rows`, along which words that share passages lie close."""
    basis = np.random.default_rng(0).standard_normal((rows.shape[0], axes), np.float32)
    for _ in range(3):
        basis, _ = linalg.qr(rows @ (rows.T @ basis), mode="economic")
    terms = rows.T @ basis
    strengths, turn = np.linalg.eigh(terms.T @ terms)
    return terms @ (turn / np.sqrt(np.maximum(strengths, 1e-4)))

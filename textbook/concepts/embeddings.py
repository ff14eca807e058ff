"""MiniLM's sentence embeddings, on ONNX Runtime. The model is downloaded on first use."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from textbook.errors import Refusal

MODEL = "Xenova/all-MiniLM-L6-v2"
_BATCH = 64


def embed(texts: Sequence[str]) -> np.ndarray:
    """A vector of length 1 for each text."""
    tokenizer, session = _model()
    vectors = np.zeros((len(texts), 384), np.float32)
    by_length = np.argsort([len(text) for text in texts], kind="stable")
    for start in range(0, len(texts), _BATCH):
        batch = by_length[start : start + _BATCH]
        encoded = tokenizer.encode_batch([texts[index][:2000] for index in batch])
        ids = np.array([text.ids for text in encoded], np.int64)
        mask = np.array([text.attention_mask for text in encoded], np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        vectors[batch] = (session.run(None, inputs)[0] * mask[..., None]).sum(1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@cache
def _model() -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(_fetch("tokenizer.json"))
    tokenizer.enable_truncation(128)
    tokenizer.enable_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return tokenizer, onnxruntime.InferenceSession(_fetch("onnx/model_quantized.onnx"), options)


def _fetch(name: str) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(MODEL, name), str):
        return cached
    try:
        return hf_hub_download(MODEL, name)
    except OSError as error:
        raise Refusal(
            f"The model {MODEL} could not be downloaded. Go online once, or choose another method."
        ) from error

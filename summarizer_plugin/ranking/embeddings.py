"""Sentence vectors from a BERT-family model, which is loaded on first use and once a process."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from .base import Floats

MAX_TOKENS = 128
# A tokenizer cannot be shared between threads, and two of them must not each load the model.
_lock = threading.Lock()


def embed(sentences: Sequence[str], model: str, pooling: str, batch_size: int) -> Floats:
    """One row a sentence: the mean of its token vectors, or the vector of its [CLS] token."""
    import torch

    # Batches of like length need little padding.
    order = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
    parts = []
    with _lock, torch.no_grad():
        tokenizer, encoder = _load(model)
        for start in range(0, len(order), batch_size):
            batch = tokenizer(
                [sentences[index] for index in order[start : start + batch_size]],
                padding=True,
                truncation=True,
                max_length=MAX_TOKENS,
                return_tensors="pt",
            )
            states = encoder(**batch).last_hidden_state
            mask = batch["attention_mask"].unsqueeze(-1)
            parts.append(states[:, 0] if pooling == "cls" else (states * mask).sum(1) / mask.sum(1))
    return torch.cat(parts).double().numpy()[np.argsort(order)]


@cache
def _load(model: str) -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer

    try:
        return AutoTokenizer.from_pretrained(model), AutoModel.from_pretrained(model)
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise ValueError(f"the model {model!r} cannot be loaded: {reason}") from error

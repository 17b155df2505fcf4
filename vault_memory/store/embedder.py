"""The embedding model: an ONNX export of a sentence transformer, from Hugging Face or a folder, run by fastembed."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING

from vault_memory.errors import VaultError
from vault_memory.language.words import one_line
from vault_memory.store.home import user_settings

if TYPE_CHECKING:
    from fastembed import TextEmbedding

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
_WEIGHTS = (
    "onnx/model_quantized.onnx",
    "onnx/model.onnx",
    "model_quantized.onnx",
    "model_optimized.onnx",
    "model.onnx",
)
_TOKENIZER = ["config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"]

os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # read when those are imported


def model_name() -> str:
    return str(user_settings()["model"]) or DEFAULT_MODEL


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub, onnxruntime and tokenizers each have their own, with no common base
        cause = one_line(str(error), 160).rstrip(".")
        raise VaultError(
            f"the model {name} did not load ({cause}). Check the network, or the setting `model`."
        ) from error


def folder_of(name: str) -> str:
    """Downloads a model that is named and not here yet. One that is here is used without the network."""
    with _explained(name):
        return path if os.path.isdir(path := os.path.expanduser(name)) else _fetched(name)


@lru_cache(maxsize=2)
def load(name: str, threads: int | None = None) -> TextEmbedding:
    folder = folder_of(name)
    with _explained(name):
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType

        if not (weights := _weights_in(folder)):
            raise ValueError(f"it has no {_WEIGHTS[1]}")
        label = f"vault-memory/{os.urandom(8).hex()}"  # fastembed refuses a name that it knows
        TextEmbedding.add_custom_model(label, PoolingType.MEAN, True, ModelSource(hf=name), DIMENSIONS, weights)
        model = TextEmbedding(label, cache_dir=folder, threads=threads, specific_model_path=folder)
        if (found := len(next(iter(model.embed(["a"]))))) != DIMENSIONS:
            raise ValueError(f"it has {found} dimensions, not {DIMENSIONS}")
        return model


def _weights_in(folder: str) -> str | None:
    return next((file for file in _WEIGHTS if os.path.isfile(os.path.join(folder, file))), None)


def _fetched(name: str) -> str:
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    if os.path.isabs(name) or name.startswith(("~", ".")):
        raise ValueError("there is no such folder")
    cached = try_to_load_from_cache(name, "tokenizer.json")
    if isinstance(cached, str) and _weights_in(folder := os.path.dirname(cached)):
        return folder
    folder = snapshot_download(name, allow_patterns=_TOKENIZER)  # first, so that having the weights means having all
    for weights in _WEIGHTS:
        if not _weights_in(folder):
            folder = snapshot_download(name, allow_patterns=[weights])
    return folder

"""Options with which the slower methods fit and sample a small table in a fraction of a second.

`great` also needs `model=tiny_language_model(folder)`.
"""

from itertools import product
from string import digits

QUICK_AUTOENCODER = {"steps": 10}
_MATCHING = {"autoencoder": QUICK_AUTOENCODER, "iterations": 5}
_DIFFUSION = {"steps": 10, "width": 16}

QUICK_OPTIONS = {
    "ctgan": {"epochs": 1, "batch_size": 200},
    "tvae": {"epochs": 1},
    "kip": {"steps": 10, "gamma": 0.125, "ridge": 0.1},
    "guided": {"rounds": 2},
    "guided-synthetic": {"rounds": 2},
    "least-confidence": {"epochs": 3},
    "distribution-matching": _MATCHING,
    "attention-matching": _MATCHING,
    "gradient-matching": {**_MATCHING, "iterations": 2, "matches": 2, "inner_steps": 2},
    "tabsyn": {**_DIFFUSION, "autoencoder": QUICK_AUTOENCODER, "sampling_steps": 10},
    "tabddpm": {**_DIFFUSION, "sampling_steps": 5},
    "stasy": _DIFFUSION,
    "great": {"steps": 1, "batch_size": 2},
}


def tiny_language_model(folder, *, width=8, context=16_384):
    """Save an untrained GPT-2 with a byte-level tokenizer in `folder`, and return its path."""
    import torch
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers
    from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast

    letters = sorted(pre_tokenizers.ByteLevel.alphabet())
    # A few merges, for " is" and pairs of digits, halve a row's length.
    merges = [("i", "s"), ("Ġ", "is"), *product(digits, digits), *product("Ġ.", digits + "-")]
    tokens = letters + ["".join(pair) for pair in merges]
    tokenizer = Tokenizer(models.BPE({token: at for at, token in enumerate(tokens)}, merges))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    config = GPT2Config(
        vocab_size=len(tokens),
        n_positions=context,
        n_embd=width,
        n_layer=1,
        n_head=max(1, width // 8),
        attn_pdrop=0.0,
        bos_token_id=None,
        eos_token_id=None,
    )
    with torch.random.fork_rng([]):
        torch.manual_seed(0)
        GPT2LMHeadModel(config).save_pretrained(folder)
    return str(folder)

"""Fine-tune a language model on a table's sentences, and have it write new ones."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.language.clauses import Grammar
from tabdistill_lib.methods.language.corpus import Corpus, Trie
from tabdistill_lib.methods.language.drafts import ConstrainedDraft, Draft, FreeDraft
from tabdistill_lib.methods.language.model import LanguageModel, load
from tabdistill_lib.methods.language.plan import Plan
from tabdistill_lib.methods.neural.runtime import seeded
from tabdistill_lib.methods.neural.training import batches, train
from tabdistill_lib.progress import progress
from tabdistill_lib.tables.limits import check_memory

_CACHE_BYTES, _MOST_ROWS_AT_ONCE = 500_000_000, 256

_CHECKED_ROWS, _CHECKED_TOKENS = 32, 4096
_LEAST_GAIN = 0.1  # nats for each row


class Writer:
    def __init__(
        self,
        name: str,
        grammar: Grammar,
        values: np.ndarray,
        plan: Plan,
        seed: int,
        device: torch.device,
    ) -> None:
        self._device = device
        with seeded(seed, device):
            tokenizer, pretrained = load(name)
            self.corpus = Corpus(grammar, values, tokenizer, whole=plan.whole_vocabulary)
            self._length = sum(self.corpus.longest_clauses)
            self._context = getattr(pretrained.config, "max_position_embeddings", 2 * self._length)
            if self._length > self._context:
                raise TabdistillError(
                    f"A row of {values.shape[1]:,} columns takes up to {self._length:,} tokens, "
                    f"and {name!r} reads {self._context:,}. Use fewer columns or another method."
                )
            self.model = LanguageModel(pretrained, self.corpus.vocabulary)
            self._check_memory(min(plan.batch_size, len(values)))
            self.losses = self._fine_tune(plan)
        self.model.requires_grad_(False).eval()

    def write(
        self, labels: np.ndarray, temperature: float, rng: np.random.Generator, *, constrained: bool
    ) -> np.ndarray:
        """New rows with these `labels`. One that came out invalid holds NaN."""
        corpus, n_features = self.corpus, len(self.corpus.values) - 1
        drafts = [
            ConstrainedDraft(corpus, label, self._tries, rng.permutation(n_features).tolist())
            if constrained
            else FreeDraft(corpus, label)
            for label in labels
        ]
        config = self.model.body.config
        row_bytes = 16 * config.hidden_size * config.num_hidden_layers * self._length
        size = min(max(1, _CACHE_BYTES // row_bytes), _MOST_ROWS_AT_ONCE)
        with seeded(int(rng.integers(2**31)), self._device):
            for start in progress(range(0, len(drafts), size), "Writing rows"):
                self._finish(drafts[start : start + size], temperature)
        return np.array([draft.values for draft in drafts])

    def has_learnt_target(self, rng: np.random.Generator) -> bool:
        """Whether real rows are clearly likelier after their own target than after another's."""
        corpus = self.corpus
        n_rows, target = len(corpus.rows), len(corpus.values) - 1
        pairs = rng.integers(n_rows, size=(20 * _CHECKED_ROWS, 2))
        pairs = pairs[corpus.rows[pairs[:, 0], target] != corpus.rows[pairs[:, 1], target]]
        gains = []
        for row, other in pairs[: min(_CHECKED_ROWS, _CHECKED_TOKENS // self._length + 2)]:
            features = corpus.sentence(row, rng.permutation(target).tolist())
            own, swapped = (
                self.model.surprise(corpus.sentence(at, [target]), features) for at in (row, other)
            )
            gains.append(swapped - own)
        if len(gains) < 2:
            return True  # with one value, the target has nothing to teach
        return bool(np.mean(gains) > max(_LEAST_GAIN, 2 * np.std(gains) / np.sqrt(len(gains))))

    @cached_property
    def _tries(self) -> list[Trie]:
        return [self.corpus.trie(column) for column in range(len(self.corpus.values) - 1)]

    def _check_memory(self, batch_size: int) -> None:
        config, length = self.model.body.config, self._length
        per_layer = 160 * config.hidden_size + 16 * config.num_attention_heads * length
        per_token = config.num_hidden_layers * per_layer + 16 * len(self.corpus.vocabulary)
        check_memory(
            12.0 * sum(map(torch.numel, self.model.parameters())) + batch_size * length * per_token,
            "Fine-tuning the language model",
            "Lower batch_size, or use a smaller model.",
        )

    def _fine_tune(self, plan: Plan) -> list[float]:
        """Each time that a row is read, its clauses come in a new order."""
        n_rows, n_columns = len(self.corpus.rows), len(self.corpus.values)
        order = batches(n_rows, plan.batch_size)

        def columns() -> list[int]:
            if plan.target_first:
                return [n_columns - 1, *torch.randperm(n_columns - 1).tolist()]
            return torch.randperm(n_columns).tolist()

        def loss_at(step: int) -> Tensor:
            rows = next(order).tolist()
            return self.model.loss([self.corpus.sentence(row, columns()) for row in rows])

        self.model.to(self._device).train()
        steps = plan.total_steps(n_rows)
        return train(
            self.model.parameters(), loss_at, steps=steps, rate=plan.learning_rate, label="GReaT"
        )

    def _finish(self, drafts: Sequence[Draft], temperature: float) -> None:
        logits, cache = torch.zeros(len(drafts), len(self.corpus.vocabulary)), None
        for _ in range(self._context):
            tokens = _draw(logits / temperature, drafts)
            for draft, token in zip(drafts, tokens.tolist(), strict=True):
                draft.add(token)
            still_open = [at for at, draft in enumerate(drafts) if draft.is_open]
            if not still_open:
                return
            if cache is not None and len(still_open) < len(drafts):
                cache.reorder_cache(torch.tensor(still_open))
            drafts = [drafts[at] for at in still_open]
            logits, cache = self.model(
                tokens[still_open, None].to(self._device), cache, remember=True
            )
            logits = logits[:, -1].cpu()


def _draw(logits: Tensor, drafts: Sequence[Draft]) -> Tensor:
    is_barred = np.zeros(logits.shape, dtype=bool)
    for barred, draft in zip(is_barred, drafts, strict=True):
        if (allowed := draft.allowed()) is not None:
            barred[:] = True
            barred[allowed] = False
    shares = logits.masked_fill(torch.from_numpy(is_barred), -torch.inf).softmax(dim=1)
    return torch.multinomial(shares, 1)[:, 0]

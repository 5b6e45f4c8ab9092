"""One row as it is being written, token by token. It opens with the target's clause."""

from abc import ABC, abstractmethod

import numpy as np

from tabdistill_lib.methods.language.clauses import END
from tabdistill_lib.methods.language.corpus import Corpus, Trie

_SPARE_TOKENS = 2  # a new number may take more tokens than any in the table


class Draft(ABC):
    def __init__(self, corpus: Corpus, label: float) -> None:
        n_columns, target = len(corpus.values), np.searchsorted(corpus.values[-1], label)
        self.values = np.full(n_columns, np.nan)
        self.values[-1] = corpus.values[-1][target]
        self.n_missing, self.has_failed = n_columns - 1, False
        self._corpus, self._prompt = corpus, corpus.clauses[-1][target][::-1]

    @property
    def is_open(self) -> bool:
        return self.n_missing > 0 and not self.has_failed

    def allowed(self) -> list[int] | None:
        """The tokens that may come next, or None for any."""
        return self._prompt[-1:] or self._allowed()

    def add(self, token: int) -> None:
        if self._prompt:
            self._prompt.pop()
        elif found := self._add(token):
            self.values[found[0]] = found[1]
            self.n_missing -= 1

    def _allowed(self) -> list[int] | None:
        return None

    @abstractmethod
    def _add(self, token: int) -> tuple[int, float] | None:
        """The column and value of the clause that `token` ends, if it ends one."""


class FreeDraft(Draft):
    """The model writes what it likes, and a wrong name or value fails the row.

    A column that comes twice keeps its first value. The row fails if it is not complete at twice
    the length that a real one can have.
    """

    def __init__(self, corpus: Corpus, label: float) -> None:
        super().__init__(corpus, label)
        self._clause: list[int] = []
        self._longest = max(corpus.longest_clauses) + _SPARE_TOKENS
        self._tokens_left = 2 * sum(corpus.longest_clauses)

    def _add(self, token: int) -> tuple[int, float] | None:
        self._clause.append(token)
        self._tokens_left -= 1
        text = self._corpus.text(self._clause)
        if END not in text:
            self.has_failed = len(self._clause) >= self._longest
            return None
        self._clause = []
        found = self._corpus.grammar.read(text)
        self.has_failed = found is None or self._tokens_left < 0
        return found if found and np.isnan(self.values[found[0]]) else None


class ConstrainedDraft(Draft):
    """Columns come in a given order, and the model chooses among the values that each one has."""

    def __init__(self, corpus: Corpus, label: float, tries: list[Trie], order: list[int]) -> None:
        super().__init__(corpus, label)
        self._tries, self._order = tries, order
        self._node = tries[order[-1]]

    def _allowed(self) -> list[int]:
        return list(self._node)

    def _add(self, token: int) -> tuple[int, float] | None:
        reached = self._node[token]
        if isinstance(reached, dict):
            self._node = reached
            return None
        column = self._order.pop()
        self._node = self._tries[self._order[-1]] if self._order else {}
        return column, reached

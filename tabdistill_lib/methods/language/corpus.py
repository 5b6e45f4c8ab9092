"""A table's rows as tokens."""

from typing import Any

import numpy as np

from tabdistill_lib.methods.language.clauses import Grammar

# A token's branches. At a clause's end there is, in their place, the clause's value.
Trie = dict[int, Any]


class Corpus:
    """Each different clause is tokenized once. Tokens are positions in `vocabulary`."""

    def __init__(
        self, grammar: Grammar, values: np.ndarray, tokenizer: Any, *, whole: bool
    ) -> None:
        self.grammar, self._tokenizer = grammar, tokenizer
        self.values: list[np.ndarray] = []  # each column's different values
        self.rows = np.empty(values.shape, dtype=np.int32)  # positions among those
        spelt = []
        for column in range(values.shape[1]):
            different, self.rows[:, column] = np.unique(values[:, column], return_inverse=True)
            texts = [grammar.write(column, value) for value in different]
            spelt.append(tokenizer(texts, add_special_tokens=False)["input_ids"])
            self.values.append(different)
        used = {token for clauses in spelt for clause in clauses for token in clause}
        self.vocabulary = list(range(len(tokenizer))) if whole else sorted(used)
        position = {token: at for at, token in enumerate(self.vocabulary)}
        self.clauses = [[[position[token] for token in each] for each in of] for of in spelt]
        self.longest_clauses = [max(map(len, clauses)) for clauses in self.clauses]

    def sentence(self, row: int, columns: list[int]) -> list[int]:
        return [token for at in columns for token in self.clauses[at][self.rows[row, at]]]

    def forget_rows(self) -> None:
        """Writing needs each column's values, but not which of them go together."""
        self.rows = self.rows[:0].copy()

    def text(self, tokens: list[int]) -> str:
        own = [self.vocabulary[token] for token in tokens]
        return self._tokenizer.decode(own, clean_up_tokenization_spaces=False)

    def trie(self, column: int) -> Trie:
        """Every clause that the column has in the table."""
        root: Trie = {}
        for tokens, value in zip(self.clauses[column], self.values[column], strict=True):
            node = root
            for token in tokens[:-1]:
                node = node.setdefault(token, {})
            node[tokens[-1]] = float(value)
        return root

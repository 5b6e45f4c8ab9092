"""A labelled table as a grammar and an array of values. Identifiers and free text stay out."""

import numpy as np

from tabdistill_lib.methods.language.clauses import (
    CategoryClause,
    Clause,
    DateClause,
    Grammar,
    NumberClause,
)
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.tables.coded import Coded
from tabdistill_lib.tables.decoding.decoder import Decoder
from tabdistill_lib.tables.kinds import Kind


def grammar_of(decoder: Decoder, problem: Problem) -> Grammar:
    """For the columns of `values_of`: the numbers, then the categories, then the target."""
    encoder, target = decoder.encoder, decoder.target
    clauses: list[Clause] = []
    for column, number in enumerate(encoder.numbers.values()):
        clause = DateClause if number.kind is Kind.DATE else NumberClause
        clauses.append(clause(number.centre, number.scale, problem.rows.numbers[:, column]))
    clauses += [CategoryClause(category.levels) for category in encoder.categories.values()]
    names = [encoder.names[position] for position in (*encoder.numbers, *encoder.categories)]
    # A number column with gaps has a second clause, which says whether its value counts.
    clauses += [CategoryClause(["yes", "no"]) for _ in encoder.gapped]
    names += [f"known {encoder.names[position]}" for position in encoder.gapped]
    if problem.n_classes:
        clauses.append(CategoryClause(target.classes))
    else:
        centre, above = target.in_own_units(np.array([0, 1]))
        clauses.append(NumberClause(centre, above - centre or 1.0, problem.labels))
    return Grammar([*names, target.name], clauses)


def values_of(problem: Problem) -> np.ndarray:
    return np.column_stack([problem.rows.numbers, problem.rows.codes, problem.labels])


def rows_of(values: np.ndarray, problem: Problem) -> tuple[Coded, np.ndarray]:
    """The inverse of `values_of`."""
    n_numbers = problem.rows.numbers.shape[1]
    codes = values[:, n_numbers:-1].astype(np.int32)
    labels = values[:, -1].astype(problem.labels.dtype)
    return Coded(values[:, :n_numbers], codes, problem.rows.level_counts), labels

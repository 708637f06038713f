"""Fits the seven weights that turn similarity into odds."""

import numpy as np

from scorekeeper.themes.encoder import Encoder
from scorekeeper.themes.judge import Weights
from scorekeeper.themes.readings import Doubles
from scorekeeper.themes.similarity import Similarity
from scorekeeper.themes.spelling import Speller
from scorekeeper.themes.table import WordTable
from scorekeeper.themes.teaching.pairs import FITS, Plays, fitting, strays


def fitted_weights(table: WordTable, encoder: Encoder) -> Weights:
    speller = Speller(table.words)
    similarity = Similarity(table, speller, encoder)

    def features(plays_by_theme: Plays) -> Doubles:
        rows = []
        for text, plays in plays_by_theme.items():
            theme, words = similarity.theme(text), [play.lower() for play in plays]
            assert theme, text
            by_table = similarity.by_table(theme, speller.find(words))
            rows += [*zip(by_table, [similarity.by_model(theme, w) for w in words], strict=True)]
        return np.array(rows, np.float64)

    plays = fitting(FITS)
    fits, misfits = features(plays), features(strays(plays, times=4, seed=0))
    table_slope, table_intercept = _logistic(fits[:, :1], misfits[:, :1])
    model_slope, model_intercept = _logistic(fits[:, 1:], misfits[:, 1:])
    by_table, by_model, intercept = _logistic(fits, misfits)
    return Weights(
        table=(table_slope, table_intercept),
        model=(model_slope, model_intercept),
        both=(by_table, by_model, intercept),
    )


def _logistic(fits: Doubles, misfits: Doubles) -> list[float]:
    """Fit a logistic regression by Newton's method, with the two classes weighted equally."""
    inputs = np.pad(np.vstack([fits, misfits]), ((0, 0), (0, 1)), constant_values=1)
    fit = np.arange(len(inputs)) < len(fits)
    share, weights = np.where(fit, 1 / len(fits), 1 / len(misfits)), np.zeros(inputs.shape[1])
    for _ in range(20):
        chance = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (share * chance * (1 - chance)) @ inputs
        weights += np.linalg.solve(curvature, inputs.T @ (share * (fit - chance)))
    return [round(float(weight), 3) for weight in weights]

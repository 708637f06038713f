"""Where the shipped themes and the judge's own files are, in a wheel and in a checkout."""

from vision.assets import MODELS, shipped

THEMES = shipped("scorekeeper/_themes.txt", "datasets/themes.txt")
TABLE = MODELS / "themes.npz"
LEXICON = MODELS / "themes-lexicon.npz"
GRAPH = MODELS / "themes-entailment.onnx"
TUNING = MODELS / "themes-entailment.npz"
WEIGHTS = MODELS / "themes.json"

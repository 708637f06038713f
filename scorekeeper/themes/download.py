"""The judge's two nets, which are downloaded once from the model hub."""

from functools import partial

from scorekeeper.errors import Refused
from vision.hub import HubFile, HubModel, HubPart


class ModelError(Refused):
    pass


TOKENIZER = HubFile(
    "tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)
NET = HubFile(
    "onnx/model_quantized.onnx",
    22_972_370,
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
)
# Two thirds of DeBERTa is its 128,100 word pieces, the commonest first. The rarer half is skipped.
KEPT_PIECES = 64_000
_deberta = partial(
    HubPart,
    "model.safetensors",
    repository="MoritzLaurer/deberta-v3-xsmall-zeroshot-v1.1-all-33",
    revision="262ae02f29173eec1c250f90804dc7edc677dcff",
)
DEBERTA_WORDS = _deberta(
    49_179_596,
    "b8b2a44d3523697a1be7542b876eade82e0d4b29443c6d71a0756b7c696e58af",
    start=0,
    saved_as="deberta-words.bin",
)
DEBERTA_LAYERS = _deberta(
    43_277_568,
    "c40e0c223bde13372b68c3af402863426062b22d37a822b4f1b4b6a52438e7da",
    start=98_408_396,
    saved_as="deberta-layers.bin",
)
MODEL = HubModel(
    title="theme judge",
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    files=(TOKENIZER, NET, DEBERTA_WORDS, DEBERTA_LAYERS),
    folder_variable="TABLESIDE_THEME_MODEL",
    remedy="download it again",
    error=ModelError,
)
download, named_folder = MODEL.download, MODEL.named_folder

"""The judge's sentence encoder, which is downloaded once from the model hub."""

from scorekeeper.errors import Refused
from vision.hub import HubFile, HubModel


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
MODEL = HubModel(
    title="theme judge",
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    files=(TOKENIZER, NET),
    folder_variable="TABLESIDE_THEME_MODEL",
    remedy="download it again",
    error=ModelError,
)
download, named_folder = MODEL.download, MODEL.named_folder

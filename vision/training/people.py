"""`python -m vision.training.people`: the phrases that the people counter looks for, as vectors."""

from pathlib import Path

import click
import numpy as np
import torch
from transformers import AutoTokenizer, OwlViTModel  # type: ignore[import-not-found,unused-ignore]

from vision.people.download import MODEL

PERSONS = ("a person", "a cartoon person")
RIVALS = ("an animal", "a cartoon animal", "an object")


@click.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
def main(path: Path) -> None:
    """Write the vectors to PATH, such as models/people.npz."""
    phrases = [*PERSONS, *RIVALS]
    tokenizer = AutoTokenizer.from_pretrained(MODEL.repository, revision=MODEL.revision)
    model = OwlViTModel.from_pretrained(MODEL.repository, revision=MODEL.revision)
    with torch.no_grad():
        encoded = model.get_text_features(**tokenizer(phrases, padding=True, return_tensors="pt"))
    vectors = torch.nn.functional.normalize(encoded.pooler_output).numpy()
    np.savez(path, phrases=phrases, vectors=vectors, names_a_person=np.isin(phrases, PERSONS))


if __name__ == "__main__":
    main()

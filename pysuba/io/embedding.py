"""Turns a FASTA file into a profile: a protein language model's mean embedding of each sequence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from textwrap import shorten
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from pysuba.errors import PysubaError, listing
from pysuba.io.readers import containers
from pysuba.support.arguments import public
from pysuba.support.files import check_destination, replacing, scratch
from pysuba.support.progress import progress

DEFAULT_MODEL = "facebook/esm2_t6_8M_UR50D"
FIRST, LAST = 400, 100  # the residues kept of a long sequence, since targeting signals lie at its ends
_SEQUENCES_AT_ONCE = 2048
_RESIDUES_AT_ONCE = {"cpu": 2048, "cuda": 16384}


@dataclass(frozen=True)
class Embedded:
    proteins: int
    dimensions: int
    notices: list[str]


@public
def embed(
    fasta: str | PathLike[str], output: str | PathLike[str], *, model: str | PathLike[str] | None = None
) -> Embedded:
    """Writes each protein's embedding, as in `pysuba.embed("proteome.fasta", "embeddings.parquet")`.

    Args:
        fasta: Protein sequences, plain, gzipped or zipped.
        output: The Parquet file to write, with `id` and then e0, e1 and so on.
        model: An ESM-2 model's name on the Hugging Face hub, or its folder. The default has 8 million parameters.

    Returns:
        How many proteins and dimensions were written, and notices about any entries that were left out.
    """
    fasta, output, name = Path(fasta), Path(output), str(model or DEFAULT_MODEL)
    if output.suffix.lower() != ".parquet":
        raise PysubaError(f"embeddings are written as Parquet, so {output} should end in .parquet.")
    check_destination(output, [fasta])
    with scratch() as folder, replacing(output) as draft:
        plain = containers.unpack(fasta, folder / "unpacked") if containers.first_block(fasta)[1] else fasta
        wanted, notices = _survey(plain, fasta)
        encoder = _Encoder(name)
        dimensions = {f"e{number}": pa.float32() for number in range(encoder.dimensions)}
        schema = pa.schema({"id": pa.string(), **dimensions}, metadata={"model": name})
        entries = ((id, sequence) for line, id, sequence in _entries(plain, fasta) if line in wanted)
        with progress("Embedding", len(wanted)) as show, pyarrow.parquet.ParquetWriter(draft, schema) as writer:
            done = 0
            while lot := dict(islice(entries, _SEQUENCES_AT_ONCE)):
                vectors = np.empty((len(lot), encoder.dimensions), np.float32)
                for places, some in encoder.embeddings(list(lot.values())):
                    vectors[places] = some
                    show(done := done + len(places))
                writer.write_batch(pa.record_batch([list(lot), *vectors.T], schema))
    return Embedded(len(wanted), encoder.dimensions, notices)


class _Encoder:
    def __init__(self, name: str) -> None:
        try:
            import torch
            import transformers
        except ImportError as error:
            raise PysubaError(
                "embed needs PyTorch and transformers. Install pysuba with its extra, [embed]."
            ) from error
        transformers.logging.set_verbosity_error()  # It would list the training head's weights as unused.
        transformers.logging.disable_progress_bar()
        self._torch, self._device = torch, "cuda" if torch.cuda.is_available() else "cpu"
        try:
            with progress(f"Loading {name}"):
                self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
                self._network = transformers.AutoModel.from_pretrained(name, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise PysubaError(
                f'cannot load the model "{name}": {shorten(str(error), 200)}\n'
                f"Give a name on the Hugging Face hub, such as {DEFAULT_MODEL}, or a folder that holds one."
            ) from error
        self._network.to(self._device).eval()
        self.dimensions: int = self._network.config.hidden_size

    def embeddings(self, sequences: list[str]) -> Iterator[tuple[list[int], Any]]:
        """Places in the list, and their vectors. Sequences of like length go together, to spare padding."""
        waiting = sorted(range(len(sequences)), key=lambda place: -len(sequences[place]))
        while waiting:
            count = _RESIDUES_AT_ONCE[self._device] // len(sequences[waiting[0]])
            places, waiting = waiting[:count], waiting[count:]
            spaced = [" ".join(sequences[place]) for place in places]
            tokens = self._tokenizer(spaced, padding=True, return_tensors="pt").to(self._device)
            is_token = tokens["attention_mask"].unsqueeze(-1)
            with self._torch.inference_mode():
                states = self._network(**tokens).last_hidden_state.float()
            yield places, ((states * is_token).sum(1) / is_token.sum(1)).cpu().numpy()


def _survey(path: Path, fasta: Path) -> tuple[set[int], list[str]]:
    """Checks the whole file before the slow part. Gives the lines of the entries to embed, and notices."""
    seen: dict[str, tuple[int, int]] = {}
    left_out: dict[str, list[str]] = {"have no sequence": [], "repeat an earlier one": []}
    letters = bases = 0
    for line, id, sequence in _entries(path, fasta):
        if not sequence:
            left_out["have no sequence"].append(id)
            continue
        first_line, digest = seen.setdefault(id, (line, hash(sequence)))
        if digest != hash(sequence):
            raise PysubaError(f"{fasta}, lines {first_line} and {line}: {id} has two sequences. Keep or rename one.")
        if first_line != line:
            left_out["repeat an earlier one"].append(id)
        letters, bases = letters + len(sequence), bases + sum(map(sequence.count, "ACGTUN"))
    if not seen:
        raise PysubaError(f"{fasta} has no sequences. Check that it was downloaded whole.")
    if letters > 50 and bases > 0.95 * letters:
        raise PysubaError(f"{fasta} holds DNA or RNA. Give the proteins' sequences, such as a .pep or .faa file.")
    notices = [f"Left out entries that {why} ({len(ids):,}): {listing(ids)}." for why, ids in left_out.items() if ids]
    return {line for line, _ in seen.values()}, notices


def _entries(path: Path, fasta: Path) -> Iterator[tuple[int, str, str]]:
    """Each entry's line, its id, and the residues that the model is to see."""
    start, id, parts = 0, "", list[str]()
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(map(str.strip, lines), 1):
            if line.startswith(">"):
                if start:
                    yield start, id, _residues(parts)
                start, id, parts = number, _id(line, f"{fasta}, line {number}"), []
            elif line and not line.startswith((";", "#")) and line != "Sequence unavailable":  # as BioMart writes
                if not start or re.search(r"[^A-Za-z*.\- \t]", line):
                    raise PysubaError(f"{fasta}, line {number}: this is not FASTA, which has >ID and then residues.")
                parts.append(line)
    if start:
        yield start, id, _residues(parts)


def _id(header: str, place: str) -> str:
    if not (found := re.match(r">\s*(?:(?:sp|tr)\|([^|\s]+)\||(\S+))", header)):
        raise PysubaError(f"{place}: an entry has no id. Put one after the >.")
    return found[1] or found[2]


def _residues(lines: list[str]) -> str:
    """Gaps and a final stop go. A stop within, and the ambiguous J, become the unknown residue X."""
    sequence = re.sub(r"[*J]", "X", re.sub(r"[\s.-]", "", "".join(lines).upper()).rstrip("*"))
    return sequence if len(sequence) <= FIRST + LAST else sequence[:FIRST] + sequence[-LAST:]

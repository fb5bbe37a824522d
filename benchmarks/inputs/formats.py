"""A proteome and a network, written in each format that pysuba reads."""

import gzip
import json
import zipfile
from pathlib import Path

import polars as pl

from benchmarks.inputs.common import write_model

TAXON = 3702
SHEET_ROWS = 100_000
GO_TERMS = {"cytosol": 5829, "mitochondrion": 5739, "nucleus": 5634, "plastid": 9536, "peroxisome": 5777}
PAPER = 20_000_000 + pl.int_range(pl.len()) % 9973
THOUSANDTHS = (pl.col("score") * 1000).cast(pl.Int32).clip(2)


def formats(folder: Path, proteome: Path, network: Path) -> None:
    """rows.json says how many rows each file should give. Each model file runs on one of them."""
    edges = pl.read_csv(network / "edges.tsv", separator="\t")
    modules = pl.read_csv(network / "modules.tsv", separator="\t")
    reports = pl.read_parquet(proteome / "src_msms.parquet").filter(pl.col("location").is_in(list(GO_TERMS)))
    aliases = pl.concat(modules.select("id", alias=pl.col("id") + ending) for ending in ("_ARATH", "-1", ".2"))
    texts = {
        "edges.tsv": (edges, {}),
        "edges.csv": (edges, {"separator": ","}),
        "semicolons.csv": (edges, {"separator": ";", "decimal_comma": True, "line_terminator": "\r\n"}),
        "headerless.txt": (edges, {"separator": " ", "include_header": False}),
        "edges.sif": (edges.select("a", pl.lit("pp"), "b"), {"include_header": False}),
        "string-links.txt": (_string(edges), {"separator": " "}),
        "string-web.tsv": (edges.rename({"a": "#node1", "b": "node2", "score": "combined_score"}), {}),
        "string-aliases.txt": (_string_aliases(aliases), {}),
        "mitab.txt": (_mitab(edges), {"include_header": False}),
        "biogrid.txt": (_biogrid(edges), {}),
        "annotations.gaf": (_gaf(reports), {"include_header": False}),
        "aliased.tsv": (edges.with_columns(pl.col("a") + "_ARATH", pl.col("b") + "-1"), {}),
    }
    for name, (rows, dialect) in texts.items():
        with (folder / name).open("wb") as file:
            file.write(b"!gaf-version: 2.2\n" if name.endswith(".gaf") else b"")
            rows.write_csv(file, **{"separator": "\t", "quote_style": "never"} | dialect)

    edges.write_parquet(folder / "edges.parquet")
    (folder / "edges.tsv.gz").write_bytes(gzip.compress((folder / "edges.tsv").read_bytes(), 6))
    with zipfile.ZipFile(folder / "edges.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(folder / "edges.tsv", "edges.tsv")
    sheet = edges.head(SHEET_ROWS)
    sheet.write_excel(folder / "edges.xlsx")
    _suba_export(proteome).write_excel(folder / "suba-export.xlsx")
    complexes = modules.group_by("complex", maintain_order=True).agg("id")["id"].to_list()
    complexes = [members[: 2 + number % (len(members) - 1)] for number, members in enumerate(complexes)]
    (folder / "complexes.txt").write_text("".join("\t".join(members) + "\n" for members in complexes))

    sizes = {name: len(rows) for name, (rows, _) in texts.items() if name != "aliased.tsv"}
    sizes |= dict.fromkeys(("edges.parquet", "edges.tsv.gz", "edges.zip"), len(edges))
    sizes |= {"edges.xlsx": len(sheet), "complexes.txt": sum(map(len, complexes))}
    (folder / "rows.json").write_text(json.dumps(sizes))
    _write_models(folder, Path("..", proteome.name), Path("..", network.name))


def _write_models(folder: Path, proteome: Path, network: Path) -> None:
    for name, file, inputs in [
        ("mitab", "mitab.txt", {}),
        ("string", "string-links.txt", {}),
        ("aliases", "aliased.tsv", {"aliases": "string-aliases.txt"}),
    ]:
        sources = {name: {"kind": "score", "file": file}}
        write_model(
            folder / f"{name}.toml", "interaction", sources, universe="edges.tsv", gold=network / "gold.tsv", **inputs
        )
    sources = {"go": {"kind": "publications", "file": "annotations.gaf"}}
    inputs = {"universe": proteome / "tair10.parquet", "gold": proteome / "gold_std.parquet"}
    write_model(folder / "gaf.toml", "location", sources, **inputs)
    write_model(folder / "export.toml", "location", {}, gold=inputs["gold"])
    (folder / "export.toml").write_text('data = "suba-export.xlsx"\n' + (folder / "export.toml").read_text())


def _string(edges: pl.DataFrame) -> pl.DataFrame:
    return edges.select(
        protein1=f"{TAXON}." + pl.col("a"), protein2=f"{TAXON}." + pl.col("b"), combined_score=THOUSANDTHS
    )


def _string_aliases(aliases: pl.DataFrame) -> pl.DataFrame:
    return _filled(
        aliases, {"#string_protein_id": f"{TAXON}." + pl.col("id"), "alias": pl.col("alias"), "source": "UniProt"}
    )


def _mitab(edges: pl.DataFrame) -> pl.DataFrame:
    templates = ("uniprotkb:{}", "intact:EBI-{}|ensembl:ENSP0", "psi-mi:{}_arath(display_long)|uniprotkb:X(gene name)")
    cells = [pl.format(template, end) for template in templates for end in "ab"]
    cells += ['psi-mi:"MI:0018"(two hybrid)', "Doe et al. (2011)", pl.format("imex:IM-1|pubmed:{}", PAPER)]
    cells += [f"taxid:{TAXON}(arath)"] * 2 + ['psi-mi:"MI:0915"(physical association)', 'psi-mi:"MI:0469"(IntAct)']
    cells += [pl.format("intact:EBI-{}", pl.int_range(pl.len())), pl.format("intact-miscore:{}", "score")]
    return _filled(edges, {str(number): cell for number, cell in enumerate(cells)})


def _biogrid(edges: pl.DataFrame) -> pl.DataFrame:
    cells = {"#BioGRID Interaction ID": pl.int_range(pl.len())}
    for name in ("Systematic Name", "Official Symbol", "Synonyms"):
        cells |= {f"{name} Interactor {end.upper()}": pl.col(end) for end in "ab"}
    cells |= {"Experimental System": "Two-hybrid", "Experimental System Type": "physical", "Author": "Doe J (2011)"}
    return _filled(edges, cells | {"Publication Source": pl.format("PUBMED:{}", PAPER), "Score": pl.col("score")})


def _gaf(reports: pl.DataFrame) -> pl.DataFrame:
    term = pl.col("location").replace({name: f"GO:{number:07}" for name, number in GO_TERMS.items()})
    cells = [
        "TAIR",
        pl.col("locus"),
        pl.col("locus"),
        "located_in",
        term,
        pl.format("PMID:{}", "paper"),
        "IDA",
        "",
        "C",
    ]
    cells += ["a protein", "", "protein", f"taxon:{TAXON}", "20200101", "TAIR", "", ""]
    return _filled(reports, {str(number): cell for number, cell in enumerate(cells)})


def _suba_export(proteome: Path) -> pl.DataFrame:
    report, link = pl.format("{}:{}", "location", "paper"), pl.format("{}:nucleus:{}", "locusB", "paper")
    cells = {
        f"Location {path.stem[5:]}": (path.stem, pl.col("suba_location")) for path in sorted(proteome.glob("pred_*"))
    }
    cells |= {"Location GFP": ("src_gfp", report), "Location Mass Spec": ("src_msms", report), "PPI": ("src_ppi", link)}
    export = pl.read_parquet(proteome / "tair10.parquet").select(Gene="locus", Description="description")
    for column, (table, cell) in cells.items():
        packed = (
            pl.read_parquet(proteome / f"{table}.parquet")
            .group_by(Gene=pl.nth(0))
            .agg(cell.str.join(";").alias(column))
        )
        export = export.join(packed, "Gene", "left", maintain_order="left")
    return export


def _filled(rows: pl.DataFrame, cells: dict[str, pl.Expr | str]) -> pl.DataFrame:
    return rows.select(**{name: pl.lit(cell) if isinstance(cell, str) else cell for name, cell in cells.items()})

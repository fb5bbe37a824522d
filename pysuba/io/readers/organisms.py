"""Leaves out the interactions of other species, whose gene symbols would be taken for this one's."""

import re
from collections import Counter
from dataclasses import replace

from pysuba.engine.templates import render
from pysuba.errors import PysubaError, listing
from pysuba.io.readers.table import Table
from pysuba.io.readers.text import TextFile

EVERY_SPECIES = "interspecies"  # for `include`

# The strains and subspecies under which much-studied species are curated, by NCBI taxon. Others are known by name.
_STRAINS = {
    4932: (559292, 580240, 307796, 285006),  # Saccharomyces cerevisiae
    4896: (284812,),  # Schizosaccharomyces pombe
    5476: (237561,),  # Candida albicans
    5141: (367110,),  # Neurospora crassa
    162425: (227321,),  # Aspergillus nidulans
    562: (83333, 511145, 316407, 83334),  # Escherichia coli
    1423: (224308,),  # Bacillus subtilis
    1773: (83332,),  # Mycobacterium tuberculosis
    210: (85962,),  # Helicobacter pylori
    5833: (36329,),  # Plasmodium falciparum
    44689: (352472,),  # Dictyostelium discoideum
    4530: (39947, 39946),  # Oryza sativa
    9612: (9615,),  # Canis lupus
    10090: (10092,),  # Mus musculus
}
_SPECIES = {strain: species for species, strains in _STRAINS.items() for strain in strains}
_NO_SPECIES = (0, 1, 32630, 32644)  # as files write a missing, synthetic or unidentified one; so is any below 0
_TAXON = re.compile(r'(?i)"?(?:taxid"?:"?)?(\d+)')
_BINOMIAL = re.compile(r'\("*([A-Z][a-z]+ [a-z]{3,})')


def of_one_species(file: TextFile, table: Table) -> Table:
    """The table's rows hold each partner's taxon, as 9606 or taxid:9606(Homo sapiens), in pysuba_taxon_a and _b."""
    stated = file.options.organism
    if EVERY_SPECIES in (word.strip().lower() for word in file.options.include):
        return table
    pairs = file.db.rows(render("io/readers/taxa", table=table.sql))
    species = _species_of({cell for a, b, _ in pairs for cell in (a, b) if cell} | {str(stated or "")})
    rows: Counter[int] = Counter()
    for a, b, count in pairs:
        rows.update({species[cell]: count for cell in (a, b) if cell in species})
    if not rows:
        return table
    kept = species.get(str(stated), 0) if stated else _commonest(file, rows)
    if kept not in rows:
        raise PysubaError(f"{file.sample.file} has no row of organism = {stated}. Its taxa are {_counted(rows)}.")
    if len(rows) == 1:
        return table
    others = sorted(cell for cell, taxon in species.items() if taxon != kept)
    view = file.db.create(
        f"{file.name}_species", render("io/readers/one_species", table=table.sql, others=others), view=True
    )
    notice = f"kept the rows of organism = {kept}. Its taxa are {_counted(rows)}"
    return replace(table, sql=view, notices=table.notices + [notice] * (not stated))


def _species_of(cells: set[str]) -> dict[str, int]:
    """The species of each cell that names one. Taxa with the same genus and epithet are one species."""
    taxa = {cell: int(found[1]) for cell in cells if (found := _TAXON.match(cell)) and int(found[1]) not in _NO_SPECIES}
    taxa = {cell: _SPECIES.get(taxon, taxon) for cell, taxon in taxa.items()}
    names = {taxon: found[1] for cell, taxon in sorted(taxa.items()) if (found := _BINOMIAL.search(cell))}
    lowest = {name: taxon for taxon, name in sorted(names.items(), reverse=True)}
    return {cell: lowest[names[taxon]] if taxon in names else taxon for cell, taxon in taxa.items()}


def _commonest(file: TextFile, rows: Counter[int]) -> int:
    (taxon, most), *runner_up = rows.most_common(2)
    if runner_up and runner_up[0][1] == most:
        raise PysubaError(
            f"{file.sample.file} has no main species: its taxa are {_counted(rows)}. "
            f'Pick one, as in organism = {taxon}, or keep them all with include = ["{EVERY_SPECIES}"].'
        )
    return taxon


def _counted(rows: Counter[int]) -> str:
    return listing(f"{taxon} ({count:,} row{'s' * (count > 1)})" for taxon, count in rows.most_common())

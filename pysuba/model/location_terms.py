"""The locations that are known by name, in the words of predictors, databases and GO, and which is part of which."""

from dataclasses import dataclass, field

# One term a line: its name, then its other names. A term is part of the one above it that is indented less.
# A term marked = is so nearly its parent that it stands in for it, in categories that name the term and not the parent.
# The first fourteen at the margin are SUBA's, in the order of its SET.
_TREE = r"""
cell plate, go:0009504
cytoskeleton, go:0005856, cysk
  microtubule(s), go:0005874, go:0015630, microtubule cytoskeleton, microtubule end(s)
    spindle, go:0005819, go:0072686, mitotic spindle, spindle pole
    midbody, midbody ring, cytokinetic bridge, phragmoplast
  actin cytoskeleton, go:0015629, go:0005884, actin, actin filament(s), actin binding protein(s), actin patch
    myofibril, go:0030016, sarcomere
    cleavage furrow
  intermediate filament(s), go:0005882, go:0045111
  microtubule organizing center, go:0005815, mtoc
    centrosome(s), go:0005813, centriole, go:0005814, centriolar satellite(s), go:0034451, flagellar centriole
    basal body, go:0036064, cilium basal body
    spindle pole body, go:0005816
cytosol, go:0005829, cytosolic, cyto
  =cytoplasm, go:0005737, cytoplasmic
  ribosome(s), go:0022626, cytosolic ribosome
    40s ribosome, go:0022627, ribosome 40s
    60s ribosome, go:0022625, ribosome 60s
  p body, go:0000932, p bodies
  stress granule(s), go:0010494
  cytoplasmic bodies, cytoplasmic ribonucleoprotein granule, aggresome, rods & rings, inflammasome
  cell cortex, dynein axonemal particle
endoplasmic reticulum, go:0005783, er, e.r, endoplasmic
  endoplasmic reticulum membrane, go:0005789, er membrane
  endoplasmic reticulum lumen, go:0005788, er lumen
  rough endoplasmic reticulum, smooth endoplasmic reticulum, microsome(s), er high curvature
  sarcoplasmic reticulum, go:0016529
  ergic, go:0005793, endoplasmic reticulum golgi intermediate compartment
extracellular, go:0005576, extracellular region, secreted, extr, predicted to be secreted
  cell wall, go:0005618, go:0009505, go:0009277, spore wall, spore coat
  apoplast, go:0048046
  extracellular space, go:0005615, synaptic cleft
  extracellular matrix, go:0031012, go:0062023, ecm, zona pellucida
  extracellular vesicle(s), go:1903561, extracellular exosome, go:0070062
golgi, go:0005794, golgi apparatus, golgi body, golgi complex, golg
  golgi membrane, go:0000139, golgi apparatus membrane
  cis golgi, go:0005801, cis golgi network
  trans golgi network, go:0005802, tgn, trans golgi
  golgi outpost
mitochondrion, go:0005739, mitochondria, mitochondrial, mitochondrium, mito, mit, mtp
  mitochondrial matrix, go:0005759, mitochondrion matrix
  mitochondrial inner membrane, go:0005743, mitochondrion inner membrane
  mitochondrial outer membrane, go:0005741, mitochondrion outer membrane
  mitochondrial intermembrane space, go:0005758, mitochondrion intermembrane space
  mitochondrial envelope, go:0005740, go:0031966, mitochondrial ribosome, go:0005761, kinetoplast
nucleus, go:0005634, nuclear, nuclei, nucl, nucleus non chromatin
  nucleolus, go:0005730, nucleoli, nucleoli rim, nucleoli fibrillar center, go:0001650
  nucleoplasm, go:0005654
    nuclear body, go:0016604, nuclear bodies, pml body, go:0016605, cajal body, go:0015030
    nuclear speckle(s), go:0016607, nuclear speck, nucleus speckle
  nuclear envelope, go:0005635, nuclear membrane, go:0031965, nucleus envelope, nucleus membrane
    nuclear pore, go:0005643, nuclear pore complex
    nuclear lamina, nucleus lamina
  chromatin, go:0000785, nucleus chromatin, chromosome(s), go:0000228, mitotic chromosome, histone(s)
    kinetochore, centromere, telomere
peroxisome(s), go:0005777, peroxisomal, microbody, pero
  peroxisomal membrane, go:0005778, peroxisome membrane
  peroxisomal matrix, go:0005782, peroxisome matrix
  glyoxysome, go:0009514
  glycosome, go:0020015
plasma membrane, go:0005886, cell membrane, plasmamembrane, plasmalemma, pm, plas
  apical plasma membrane, go:0016324, apical cell membrane, apicolateral cell membrane
  basolateral plasma membrane, go:0016323, basolateral cell membrane, basal cell membrane, lateral cell membrane
  cell surface, go:0009897, go:0005887, sarcolemma, caveola, coated pit, clathrin coated pit, cell periphery
  synaptic cell membrane, presynaptic cell membrane, postsynaptic cell membrane, myelin membrane, cornified envelope
  cell junction(s), go:0005911, tight junction, adherens junction, gap junction
    focal adhesion(s), go:0005925, focal adhesion sites
plastid(s), go:0009536
  =chloroplast(s), go:0009507, chlo, ctp
  stroma, go:0009570, go:0009532, chloroplast stroma
  thylakoid(s), go:0009534, go:0009535, go:0009543, chloroplast thylakoid, lutp
  chloroplast envelope, go:0009941, plastid envelope, go:0009526
  plastoglobule(s), go:0010287
  amyloplast, chromoplast, etioplast, apicoplast
unclear, unknown, unclassified, not classified, unassigned, unlabelled, unlabeled, undefined, other, none, no location
  na, #na, nan, null, \n, notp, go:0005575
vacuole(s), go:0005773, vacuolar, vacu
  =lysosome(s), go:0005764, lysosomal, lyso, go:0005765, go:0043202, autolysosome, cytolytic granule
  tonoplast, go:0005774, go:0009705, go:0000329, vacuolar membrane, vacuole membrane, v atpase
  lytic vacuole, go:0000323, go:0000324, go:0000325, protein storage vacuole, contractile vacuole, aleurone grain
endosome(s), go:0005768, endosomal, go:0010008
  early endosome(s), go:0005769, go:0031901, postsynaptic early endosome
  late endosome(s), go:0005770, go:0031902, multivesicular body, go:0005771, prevacuolar compartment
  recycling endosome(s), go:0055037, postsynaptic recycling endosome
vesicle(s), go:0031410, cytoplasmic vesicle(s)
  secretory vesicle(s), go:0099503, secretory granule(s), go:0030141, cytoplasmic granule, zymogen granule, acrosome
  synaptic vesicle(s), go:0008021
  autophagosome(s), preautophagosomal structure
  phagosome(s), go:0045335
  melanosome(s), go:0042470
lipid droplet(s), go:0005811, lipid particle(s), oil body
proteasome, go:0000502, proteasome regulatory subunit, proteasome catalytic subunit, 19s proteasome, 20s proteasome
cell projection(s), axon, dendrite, perikaryon, photoreceptor inner segment
  cilium, go:0005929, cilia, primary cilium, primary cilium tip, primary cilium transition zone
  flagellum, flagella, connecting piece, mid piece, principal piece, end piece, annulus
sperm head, equatorial segment, perinuclear theca, calyx
synapse(s), go:0045202, presynapse, presynaptic active zone, postsynapse, postsynaptic density
plasmodesma, go:0009506, plasmodesmata
bud, bud neck, go:0005935, bud tip, go:0005934, cell tip, cell septum, prospore, forespore
endomembrane system, membrane raft
periplasm, go:0042597
hydrogenosome, mitosome
acidocalcisome
symbiosome, peribacteroid membrane, peribacteroid space, parasitophorous vacuole
host, target cell, virion
"""
_ORGANELLES = (  # those within the cytoplasm, which the nucleus is not
    *("endoplasmic reticulum", "endosome", "golgi", "hydrogenosome", "lipid droplet", "mitochondrion"),
    *("peroxisome", "plastid", "vacuole", "vesicle"),
)


@dataclass
class Term:
    """A location, under all its names. The first is the one that results use."""

    names: list[str]
    stands_in: bool = False
    parts: list["Term"] = field(default_factory=list)


def _parse(tree: str) -> list[Term]:
    lineage = [Term([])]
    for line in tree.strip().splitlines():
        depth = (len(line) - len(line.lstrip())) // 2
        names = []
        for written in line.lstrip(" =").split(", "):
            name = written.removesuffix("(s)")
            names += [name] if name == written else [name, f"{name}s"]
        term = Term(names, stands_in=line.lstrip().startswith("="))
        lineage[depth].parts.append(term)
        lineage[depth + 1 :] = [term]
    return lineage[0].parts


TERMS = _parse(_TREE)
SUBA_LOCATIONS = [term.names[0] for term in TERMS[:14]]


def meanings_given(chosen: list[str]) -> dict[str, str]:
    """The location that each known name stands for: the nearest one above it that the user chose, or else the topmost.

    A name that the user chose always stands for itself.
    """
    meanings = {}

    def choice(*terms: Term) -> str | None:
        return next((name for term in terms for name in term.names if name in chosen), None)

    def descend(term: Term, inherited: str) -> None:
        meaning = choice(term) or choice(*(part for part in term.parts if part.stands_in)) or inherited
        meanings.update(dict.fromkeys(term.names, meaning))
        for part in term.parts:
            descend(part, meaning)

    for term in TERMS:
        descend(term, term.names[0])
    return meanings | {name: name for name in chosen}


ORGANELLE_NAMES = {name for name, location in meanings_given([]).items() if location in _ORGANELLES}

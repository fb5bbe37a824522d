// Which proteins, or which category, a typed name stands for. names.py supplies the names.
const known = JSON.parse(await unpackText(settings.names.proteins));
const scoredEntries = new Map(known.entries); // by protein, whether or not the table lists them
const everyProtein = [...new Set([...entriesOf.keys(), ...scoredEntries.keys()])];
const folded = (name) => (settings.names.caseMatters ? name : name.toUpperCase());
const geneOf = (name) => name.replace(/\.[0-9]+$/, "").replace(/^([A-Z][0-9][A-Z0-9]{3,7}[0-9])-([0-9]+|PRO_[0-9]+)$/, "$1");
const byFoldedId = grouped(everyProtein.map((protein) => [folded(protein), protein]));
const byGene = grouped(everyProtein.map((protein) => [geneOf(folded(protein)), protein]));
const byAlias = grouped(known.aliases.map(([alias, protein]) => [folded(alias), protein]));
const locationWords = new Map(settings.names.locations);
const isScored = (protein) => entriesOf.has(protein) || scoredEntries.get(protein) > 0;

// As `pysuba explain` reads a name: an id, else an alias, else an isoform's gene or a gene's isoforms.
// A scored protein comes before one that is only mentioned.
function proteinsNamed(name) {
  const key = folded(name.replace(/^(?:sp|tr)\|([^|]+)\|.*/, "$1"));
  const readings = [
    entriesOf.has(name) ? [name] : byFoldedId.get(key),
    byAlias.get(key),
    byFoldedId.get(geneOf(key)) ?? byAlias.get(geneOf(key)),
    byGene.get(key),
  ].filter((proteins) => proteins?.length);
  return [...new Set(readings.find((proteins) => proteins.some(isScored)) ?? readings[0])];
}

const proteinsContaining = (part) => [...entriesOf.keys()].filter((protein) => protein.toUpperCase().includes(part.toUpperCase()));
const plain = (name) => name.toLowerCase().replace(/[\s_-]+/g, " ").replace(/\.$/, "");

// Gives null for a location that is in no category, and undefined for a name that is no location.
const categoryNamed = (name) => locationWords.get(plain(name));

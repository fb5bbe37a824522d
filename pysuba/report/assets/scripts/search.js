// Turns what was typed and chosen into the rows to show, with a note on each name that gives none.
const LONGEST_NAME = 6; // in words
const PROBABILITY = /^(0?\.[0-9]+|1\.0+)$/;

// Names are parted by lines, commas, semicolons or spaces, but "plasma membrane" is one name.
function namesIn(text) {
  const isKnown = (name) => categoryNamed(name) !== undefined || proteinsNamed(name).length > 0;
  const names = [];
  for (const item of text.replace(/(>=?|≥|\babove\b)\s*(?=[01]?\.[0-9])/gi, " ").split(/[\n\t,;]/)) {
    const words = item.split(/\s+/).map((word) => word.replace(/^["'[(]*["']|["'][\])]*$/g, "")).filter(Boolean);
    while (words.length) {
      let length = Math.min(LONGEST_NAME, words.length);
      while (length > 1 && !isKnown(words.slice(0, length).join(" "))) length--;
      names.push(words.splice(0, length).join(" "));
    }
  }
  return [...new Set(names)];
}

// Each of `groups` holds the proteins that one name stands for.
function interpret(text) {
  const asked = { groups: [], categories: [], above: null, unknown: [], notes: [], isNarrowed: false };
  const names = namesIn(text);
  // In a list of proteins, a name such as ER is the gene's and not the compartment's.
  const isList = /[,;\n]/.test(text) || names.some((name) => categoryNamed(name) === undefined && proteinsNamed(name).length);
  for (const name of names) {
    const [proteins, category] = [proteinsNamed(name), categoryNamed(name)];
    if (category && !(isList && proteins.length)) {
      asked.categories.push(category);
      if (plain(category) !== plain(name)) asked.notes.push(`${name} counts as ${category}.`);
      if (proteins.length) asked.notes.push(`${name} also names ${proteins.join(" and ")}. Type a comma after it to see that.`);
    } else if (proteins.length) {
      asked.groups.push({ name, proteins });
      if (geneOf(folded(proteins[0])) !== geneOf(folded(name))) asked.notes.push(`${name} is ${proteins.join(" or ")}.`);
    } else if (PROBABILITY.test(name)) {
      asked.above = Number(name);
    } else {
      asked.isNarrowed = true;
      const containing = names.length <= 2 && category === undefined ? proteinsContaining(name) : [];
      if (containing.length) asked.groups.push({ name, proteins: containing, isPart: true });
      else if (category === null) asked.notes.push(`${name} is in none of this model's categories.`);
      else asked.unknown.push(name);
    }
  }
  asked.isNarrowed ||= asked.groups.length > 0;
  return asked;
}

function entriesAsked({ groups, isNarrowed }, onlyWithin) {
  if (!isNarrowed) return everyEntry;
  const sets = groups.map((group) => new Set(group.proteins));
  const wanted = new Set(groups.flatMap((group) => group.proteins));
  const entries = [...new Set([...wanted].flatMap((protein) => entriesOf.get(protein) ?? []))];
  if (groups.length === proteinsPerEntry) { // The names spell one entry, in either order.
    const spell = (proteins) => proteins.every((protein, side) => sets[side].has(protein));
    return entries.filter((entry) => spell(ids[entry]) || spell(ids[entry].toReversed()));
  }
  return onlyWithin ? entries.filter((entry) => ids[entry].every((protein) => wanted.has(protein))) : entries;
}

// With a threshold, a category's rows are those of `pysuba query proteome`. Without one, they are its calls.
function passes(entry, { categories: chosen, above }) {
  if (above === null) return chosen.every((name) => callsOf(entry).includes(name));
  return topChance[entry] >= above && chosen.every((name) => chance(categories.indexOf(name), entry) >= above);
}

function filterInWords({ categories: chosen, above }) {
  const names = chosen.join(" and ");
  if (above === null) return names && `called ${names}`;
  return `with a probability of at least ${above}${names && ` for ${names}`}`;
}

function whyRowsAreMissing(asked, named, kept) {
  const listedCount = (protein) => entriesOf.get(protein)?.length ?? 0;
  const proteins = [...new Set(asked.groups.flatMap((group) => (group.isPart ? [] : group.proteins)))];
  const cut = proteins.filter((protein) => listedCount(protein) < scoredEntries.get(protein));
  const withShare = (protein) => `${protein} (${listedCount(protein)} of ${counted(scoredEntries.get(protein), noun)} listed)`;
  const reasons = [
    [settings.names.isCut ? "Not among the names that fit in this file" : "Not found in any input", asked.unknown],
    ["In the inputs but not in the universe, and so not scored", proteins.filter((protein) => !isScored(protein))],
    ["Scored, but past the likeliest rows that this table lists", cut.map(withShare)],
  ];
  const notes = reasons.filter(([, names]) => names.length).map(([why, names]) => `${why} (${withCommas(names.length)}): ${names.join(", ")}.`);
  if (asked.groups.length > 1 && !named.length) notes.push(`The table has no ${noun} of these.`);
  if (asked.isNarrowed && kept.length < named.length) notes.push(`The filter hides ${counted(named.length - kept.length, "row")}.`);
  return notes;
}

// `controls` are the search box and the filters beside it. What is typed in the box comes first.
function search(controls) {
  const asked = interpret(controls.text);
  if (controls.category && !asked.categories.includes(controls.category)) asked.categories.push(controls.category);
  asked.above ??= controls.above;
  const isList = asked.groups.filter((group) => !group.isPart).length > proteinsPerEntry;
  const named = entriesAsked(asked, isList && controls.onlyWithin);
  const entries = named.filter((entry) => passes(entry, asked));
  return {
    entries,
    named,
    isList,
    rankedBy: asked.above === null ? undefined : asked.categories[0],
    filter: filterInWords(asked),
    notes: [...whyRowsAreMissing(asked, named, entries), asked.notes.join(" ")].filter(Boolean),
  };
}

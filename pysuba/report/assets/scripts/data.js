// Unpacks what page.py and entries.py embed. Every number arrives computed.
// An entry is a protein or a pair, and is known by its place in `ids`.
const settings = JSON.parse(document.getElementById("settings").textContent);
const { packed, noun } = settings;
const colours = new Map(settings.colours);
const categories = [...colours.keys()];

function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
const unpackText = async (text) => new TextDecoder().decode(await unpack(text));

// Gives a function of a row and an entry, from four planes of bytes.
async function unpackWholeNumbers(text) {
  const bytes = new Uint8Array(await unpack(text));
  const plane = bytes.length / 4;
  return (row, entry) => {
    const at = row * ids.length + entry;
    return bytes[at] | (bytes[at + plane] << 8) | (bytes[at + 2 * plane] << 16) | (bytes[at + 3 * plane] << 24);
  };
}

const { ids, calls, informed, statements } = JSON.parse(await unpackText(packed.texts));
const probabilities = new Float64Array(await unpack(packed.probabilities));
const softenings = JSON.parse(await unpackText(packed.softenings));
const [said, order, hundredths, thousandths, verdicts, resembles] = await Promise.all(
  [packed.said, packed.order, packed.hundredths, packed.thousandths, packed.verdicts, packed.resembles].map(unpackWholeNumbers),
);
const proteinsPerEntry = ids[0].length;
const everyEntry = [...ids.keys()];
const chance = (category, entry) => probabilities[category * ids.length + entry];
const callsOf = (entry) => calls[entry]?.split(",") ?? [];

// Each entry's probability, which is -1 if no source says anything about it.
const topChance = new Float64Array(ids.length).fill(-1);
probabilities.forEach((value, at) => {
  const entry = at % ids.length;
  if (informed[entry] && value > topChance[entry]) topChance[entry] = value;
});

// A Map from each key to the list of its values.
function grouped(keysAndValues) {
  const groups = new Map();
  for (const [key, value] of keysAndValues) (groups.get(key) ?? groups.set(key, []).get(key)).push(value);
  return groups;
}
const entriesOf = grouped(everyEntry.flatMap((entry) => ids[entry].map((protein) => [protein, entry])));

// The table of results, and the chosen row's evidence. Every number arrives computed, as entries.py packs it.
// Users' text only ever becomes text nodes.
const PAGE_ROWS = 10;
const byId = (id) => document.getElementById(id);
const settings = JSON.parse(byId("settings").textContent);
const { pairs, opening, sources, packed } = settings;
const colours = new Map(settings.colours);
const categories = [...colours.keys()];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
const cell = (...children) => element("td", {}, ...children);
const numberCell = (text) => element("td", { className: "number" }, text);
const swatch = (name) => element("span", { className: "swatch", style: `background: ${colours.get(name)}` });
const tag = (name) => element("span", { className: "tag" }, swatch(name), name);
const bar = (name, from, to) => element("div", {
  className: "bar",
  style: `margin-left: ${100 * Math.min(from, to)}%; width: ${100 * Math.abs(to - from)}%; background: ${colours.get(name)}`,
});

// As Python's ".4g" writes it, so that a title reads as it does from `pysuba explain`.
function significant(chance) {
  const rounded = +chance.toPrecision(4);
  return rounded > 0 && rounded < 1e-4 ? rounded.toExponential().replace(/-([0-9])$/, "-0$1") : String(rounded);
}

for (const link of document.querySelectorAll(".save")) {
  link.href = "#";
  link.onclick = () => (link.href = link.closest("figure").querySelector("img").src);
}
let closed = [];
addEventListener("beforeprint", () => {
  closed = [...document.querySelectorAll("details:not([open])")];
  for (const details of closed) details.open = true;
});
addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)));

function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function wholeNumbers(text) {
  const bytes = new Uint8Array(await unpack(text));
  const plane = bytes.length / 4;
  return (row, entry) => {
    const at = row * ids.length + entry;
    return bytes[at] | (bytes[at + plane] << 8) | (bytes[at + 2 * plane] << 16) | (bytes[at + 3 * plane] << 24);
  };
}

const [texts, doubles, said, order, hundredths, thousandths] = await Promise.all([
  ...[packed.texts, packed.probabilities].map(unpack),
  ...[packed.said, packed.order, packed.hundredths, packed.thousandths].map(wholeNumbers),
]);
const { ids, calls, informed, statements } = JSON.parse(new TextDecoder().decode(texts));
const probabilities = new Float64Array(doubles);
const chance = (category, entry) => probabilities[category * ids.length + entry];
const ranked = (entry) => (pairs ? [0, 1] : [...categories.keys()].sort((a, b) => chance(b, entry) - chance(a, entry)));
const top = new Float64Array(ids.length).fill(-1);
probabilities.forEach((value, at) => {
  const entry = at % ids.length;
  if (informed[entry] && value > top[entry]) top[entry] = value;
});

// The table

const idColumn = (heading, side) => ({ heading: [heading], key: (entry) => ids[entry][side], cell });
const chanceColumn = (heading, key) => ({
  heading, key, numeric: true, cell: (value) => numberCell(value < 0 ? "" : value.toFixed(3)),
});
const probabilityColumn = chanceColumn(["Probability"], (entry) => top[entry]);
const columns = pairs ? [idColumn("Protein A", 0), idColumn("Protein B", 1), probabilityColumn] : [
  idColumn("Protein", 0),
  { heading: ["Call"], key: (entry) => calls[entry] ?? "", cell: (call) => cell(...call.split(",").filter(Boolean).map(tag)) },
  probabilityColumn,
  ...categories.map((name, number) => chanceColumn([swatch(name), name], (entry) => chance(number, entry))),
];
const searchable = ids.map((names, entry) => [...names, calls[entry] ?? ""].join("\n").toLowerCase());
const view = { sorted: [...ids.keys()], matching: [], first: 0, chosen: null };

function sortBy(column) {
  const current = column.header.ariaSort;
  const descending = current ? current === "ascending" : Boolean(column.numeric);
  for (const other of columns) other.header.ariaSort = null;
  column.header.ariaSort = descending ? "descending" : "ascending";
  const keys = ids.map((_, entry) => column.key(entry));
  const sign = descending ? -1 : 1;
  view.sorted.sort((a, b) => (keys[a] < keys[b] ? -sign : keys[a] > keys[b] ? sign : 0));
  search();
}

function search() {
  const typed = byId("search").value.toLowerCase().split(/[\s,;]+/).filter(Boolean);
  const words = typed.map((word) => (settings.mergesIsoforms ? word.replace(/\.[0-9]*$/, "") : word));
  const matching = view.sorted.filter((entry) => words.every((word) => searchable[entry].includes(word)));
  // An id that is typed in full comes before the longer ids that contain it.
  const exact = (entry) => ids[entry].filter((id) => words.includes(id.toLowerCase())).length;
  view.matching = words.length ? matching.sort((a, b) => exact(b) - exact(a)) : matching;
  turnTo(0);
}

function turnTo(first) {
  const { matching } = view;
  const last = Math.min(first + PAGE_ROWS, matching.length);
  const [from, to, all] = [first + 1, last, matching.length].map((count) => count.toLocaleString("en"));
  view.first = first;
  byId("found").textContent = matching.length ? `${from}–${to} of ${all}` : "Nothing matches";
  byId("previous").disabled = first === 0;
  byId("next").disabled = last === matching.length;
  byId("calls").tBodies[0].replaceChildren(...matching.slice(first, last).map((entry) => element("tr", {
    entry,
    tabIndex: 0,
    ariaCurrent: entry === view.chosen,
    onclick: () => choose(entry),
    onkeydown: (event) => event.key === "Enter" && choose(entry),
  }, ...columns.map((column) => column.cell(column.key(entry))))));
}

// The chosen entry

function choose(entry) {
  view.chosen = entry;
  for (const row of byId("calls").tBodies[0].rows) row.ariaCurrent = row.entry === entry;
  const [subject, rival] = ranked(entry);
  const stated = (category) => `${categories[category]} ${significant(chance(category, entry))}`;
  byId("entry-title").textContent = pairs
    ? `${ids[entry].join(" and ")} interact with probability ${significant(top[entry])}`
    : `${ids[entry][0]}: ${stated(subject)}, then ${stated(rival)}`;
  byId("entry-note").textContent = informed[entry] ? "" : "No source says anything about this protein, so it has no call.";
  if (!pairs) showChances(entry);
  showWaterfall(entry, categories[subject], categories[rival]);
}

function showChances(entry) {
  categories.forEach((_, number) => {
    for (const shape of document.querySelectorAll(`[id^="shade-${number}-"] path`)) shape.style.opacity = chance(number, entry);
  });
  byId("chances").tBodies[0].replaceChildren(...categories.map((name, number) => element(
    "tr", {}, cell(tag(name)), cell(bar(name, 0, chance(number, entry))), numberCell(chance(number, entry).toFixed(3)),
  )));
}

function showWaterfall(entry, subject, rival) {
  const ends = [0];
  const steps = [...opening, ...sources].map((_, place) => {
    const step = order(place, entry);
    const [name, number] = sources[step - opening.length] ?? [];
    const logOdds = hundredths(step, entry) / 100;
    ends.push(ends[place] + logOdds);
    return { logOdds, text: step < opening.length ? opening[step] : [name, ...statements[said(number, entry)]] };
  });
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const across = (end) => (end - low) / (high - low || 1);
  byId("waterfall").style.setProperty("--even", `${100 * across(0)}%`);
  byId("sides").replaceChildren(element("span", {}, `←\u00a0${rival}`), element("span", {}, `${subject}\u00a0→`));
  byId("waterfall").tBodies[0].replaceChildren(...steps.map(({ logOdds, text: [name, words, papers, further] }, place) => element(
    "tr", {},
    cell(element("b", {}, name), " ", element("span", {}, words), papers ? citations(papers, further) : ""),
    cell(bar(logOdds >= 0 ? subject : rival, across(ends[place]), across(ends[place + 1]))),
    numberCell((logOdds >= 0 ? "+" : "−") + Math.abs(logOdds).toFixed(2)),
    numberCell((thousandths(place, entry) / 1000).toFixed(3)),
  )));
}

function citations(papers, further) {
  const [pattern, address] = settings.pubmed;
  const links = papers.split(",").flatMap((paper) => {
    const id = paper.match(new RegExp(pattern, "i"))?.[1];
    return [", ", id ? element("a", { href: `${address}${id}/`, target: "_blank", rel: "noreferrer" }, paper) : paper];
  });
  return element("small", {}, "Papers: ", ...links.slice(1), further ? ` and ${further} more` : "");
}

for (const column of columns) {
  const button = element("button", { onclick: () => sortBy(column) }, ...column.heading);
  column.header = element("th", { className: column.numeric ? "number" : "" }, button);
  byId("calls").tHead.rows[0].append(column.header);
}
byId("search").oninput = () => {
  search();
  byId("entry").hidden = !view.matching.length;
  if (view.matching.length) choose(view.matching[0]);
};
byId("previous").onclick = () => turnTo(view.first - PAGE_ROWS);
byId("next").onclick = () => turnTo(view.first + PAGE_ROWS);
sortBy(pairs ? probabilityColumn : columns[0]);
choose(view.matching[0]);
byId("trouble").hidden = true;
byId("explorer").hidden = false;

// Charts that are folded away come last, so that the table does not wait for them.
for (const image of document.querySelectorAll("img[data-packed]")) {
  image.src = `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(await unpack(image.dataset.packed)))}`;
}

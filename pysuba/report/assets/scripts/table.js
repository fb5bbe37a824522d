// The table of results: its order and its pages.
const PAGE_ROWS = 10;

// `sorting` stays null until a heading is chosen.
const view = { found: null, entries: [], sorting: null, first: 0, chosen: null };

function showFound(found) {
  const usual = usualOrder(found.rankedBy);
  const { column, descending } = view.sorting ?? { column: usual, descending: usual.isNumeric };
  for (const other of columns) other.header.ariaSort = other !== column ? null : descending ? "descending" : "ascending";
  const values = everyEntry.map(column.value);
  const sign = descending ? -1 : 1;
  view.found = found;
  view.entries = found.entries.toSorted((a, b) => (values[a] < values[b] ? -sign : values[a] > values[b] ? sign : a - b));
  turnTo(0);
}

function sortBy(column) {
  const current = column.header.ariaSort;
  view.sorting = { column, descending: current ? current === "ascending" : column.isNumeric };
  showFound(view.found);
}

function turnTo(first, rows = PAGE_ROWS) {
  const { length } = view.entries;
  const last = Math.min(first + rows, length);
  const range = length ? `${withCommas(first + 1)}–${withCommas(last)} of ${withCommas(length)}` : "Nothing matches";
  view.first = first;
  byId("found").textContent = range;
  byId("filter").textContent = view.found.filter;
  byId("previous").disabled = first === 0;
  byId("next").disabled = last === length;
  byId("download").disabled = byId("copy").disabled = length === 0;
  fill(byId("calls").tBodies[0], view.entries.slice(first, last).map(entryRow));
}

function entryRow(entry) {
  const made = row(...columns.map((column) => column.cell(column.value(entry))));
  Object.assign(made, { entry, tabIndex: 0, ariaCurrent: entry === view.chosen });
  made.addEventListener("click", () => choose(entry));
  made.addEventListener("keydown", (event) => {
    if (event.key === "Enter") choose(entry);
  });
  return made;
}

function choose(entry) {
  view.chosen = entry;
  for (const each of byId("calls").tBodies[0].rows) each.ariaCurrent = each.entry === entry;
  byId("entry").hidden = entry === undefined;
  if (entry !== undefined) showEntry(entry);
}

for (const column of columns) {
  const button = element("button", { onclick: () => sortBy(column) }, ...column.heading);
  column.header = element("th", { className: column.isNumeric ? "number" : "" }, button);
  byId("calls").tHead.rows[0].append(column.header);
}
byId("previous").onclick = () => turnTo(view.first - PAGE_ROWS);
byId("next").onclick = () => turnTo(view.first + PAGE_ROWS);

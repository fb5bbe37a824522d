// What the page does for proteins. interaction/parts.js has the same names.
const callColumn = {
  heading: ["Call"], name: "call", value: (entry) => calls[entry] ?? "", cell: (call) => cell(...call.split(",").filter(Boolean).map(tag)),
};
const categoryColumns = categories.map((name, number) => chanceColumn([swatch(name), name], name, (entry) => chance(number, entry)));
const columns = [idColumn("Protein", "id", 0), callColumn, probabilityColumn, ...categoryColumns];
const usualOrder = (category) => categoryColumns[categories.indexOf(category)] ?? columns[0];
const subjectAndRival = (entry) => [...categories.keys()].sort((a, b) => chance(b, entry) - chance(a, entry));

function headline(entry, subject, rival) {
  const stated = (category) => `${categories[category]} ${significant(chance(category, entry))}`;
  return `${ids[entry][0]}: ${stated(subject)}, then ${stated(rival)}`;
}

function drawEntry(entry) {
  categories.forEach((_, number) => {
    for (const shape of document.querySelectorAll(`[id^="shade-${number}-"] path`)) shape.style.opacity = chance(number, entry);
  });
  fill(byId("chances").tBodies[0], categories.map((name, number) => row(
    cell(tag(name)), cell(bar(name, 0, chance(number, entry))), numberCell(chance(number, entry).toFixed(3)),
  )));
  drawProfiles(ids[entry][0]);
}

// A list's proteins by their likeliest call, as `pysuba query composition` counts them.
function makeUp(entries) {
  const byCall = grouped(entries.map((entry) => [callsOf(entry)[0], entry]));
  const uncalled = byCall.get(undefined)?.length ?? 0;
  const calledInAll = settings.likeliest.reduce((sum, [, count]) => sum + count, 0);
  const rows = settings.likeliest.map(([name, countInAll]) => {
    const count = byCall.get(name)?.length ?? 0;
    const share = count / (entries.length - uncalled || 1);
    const numbers = [withCommas(count), percent(share), percent(countInAll / (calledInAll || 1))];
    return row(cell(tag(name)), cell(bar(name, 0, share)), ...numbers.map(numberCell));
  });
  return uncalled ? [...rows, row(cell("no call"), cell(), numberCell(withCommas(uncalled)), cell(), cell())] : rows;
}

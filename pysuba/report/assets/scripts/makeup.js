// The make-up of a pasted list: its proteins' likeliest calls, as `pysuba query composition` counts them.
function showMakeUp({ named, listSize }) {
  byId("make-up").hidden = listSize < (pairs ? 3 : 2) || !named.length;
  if (byId("make-up").hidden) return;
  const parts = pairs ? pairsByProbability(named) : proteinsByCall(named);
  fill(byId("make-up").querySelector("tbody"), parts);
}

function proteinsByCall(entries) {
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

function pairsByProbability(entries) {
  const bands = [["0.9 or more", 0.9, 2], ["0.5 to 0.9", 0.5, 0.9], ["below 0.5", 0, 0.5]];
  return bands.map(([name, low, high]) => {
    const count = entries.filter((entry) => topChance[entry] >= low && topChance[entry] < high).length;
    const share = count / entries.length;
    return row(cell(name), cell(bar(categories[0], 0, share)), numberCell(withCommas(count)), numberCell(percent(share)));
  });
}

// What the page does for pairs. location/parts.js has the same names.
const columns = [idColumn("Protein A", "a", 0), idColumn("Protein B", "b", 1), probabilityColumn];
const usualOrder = () => probabilityColumn;
const subjectAndRival = () => [0, 1];
const headline = (entry) => `${ids[entry].join(" and ")} interact with probability ${significant(topChance[entry])}`;
const drawEntry = showNeighbourhood;

// A list's pairs, by their probability.
function makeUp(entries) {
  const bands = [["0.9 or more", 0.9, Infinity], ["0.5 to 0.9", 0.5, 0.9], ["below 0.5", 0, 0.5]];
  return bands.map(([name, low, high]) => {
    const count = entries.filter((entry) => topChance[entry] >= low && topChance[entry] < high).length;
    const share = count / entries.length;
    return row(cell(name), cell(bar(categories[0], 0, share)), numberCell(withCommas(count)), numberCell(percent(share)));
  });
}

// The table's sorts of column. A column's `name` is the one that `pysuba run` writes.
const idColumn = (heading, name, side) => ({ heading: [heading], name, value: (entry) => ids[entry][side], cell });
const chanceColumn = (heading, name, value) => ({
  heading, name, value, isNumeric: true, cell: (number) => numberCell(number < 0 ? "" : number.toFixed(3)),
});
const probabilityColumn = chanceColumn(["Probability"], "probability", (entry) => topChance[entry]);

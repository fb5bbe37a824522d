// The chosen pair among its partners: those that both proteins share in the middle, and each one's own at its side.
const MOST_PARTNERS = 8; // in each of the three columns
const PARTNER_SPACING = 24;
const COLUMNS = { firstOnly: 105, first: 185, shared: 280, second: 375, secondOnly: 455 };
const MIDDLE = PARTNER_SPACING * (MOST_PARTNERS / 2 + 0.8);

// A Map from each of a protein's partners to their pair.
function partnersOf(protein, except) {
  const others = entriesOf.get(protein).filter((entry) => entry !== except);
  return new Map(others.map((entry) => [ids[entry].find((id) => id !== protein), entry]));
}

function link(entry, [x1, y1], [x2, y2]) {
  const strength = topChance[entry];
  const title = svgElement("title", {}, `${ids[entry].join(" and ")}: ${strength.toFixed(3)}`);
  const look = { "stroke-width": 1 + 2.5 * strength, opacity: 0.2 + 0.8 * strength, class: strength < 0.5 ? "unlikely" : "" };
  const line = svgElement("line", { x1, y1, x2, y2, ...look }, title);
  line.addEventListener("click", () => choose(entry));
  return line;
}

function node(protein, [x, y], side, isChosen = false) {
  const name = protein.length > 15 ? `${protein.slice(0, 7)}…${protein.slice(-7)}` : protein;
  const place = { x: x + 9 * side, y: y + (side ? 4 : isChosen ? -12 : -7), "text-anchor": ["end", "middle", "start"][side + 1] };
  const parts = [svgElement("circle", { cx: x, cy: y, r: isChosen ? 7 : 4 }), svgElement("text", place, name)];
  return svgElement("g", { class: isChosen ? "chosen" : "" }, svgElement("title", {}, protein), ...parts);
}

function showNeighbourhood(entry) {
  const [first, second] = ids[entry];
  const ends = [[partnersOf(first, entry), [COLUMNS.first, MIDDLE]], [partnersOf(second, entry), [COLUMNS.second, MIDDLE]]];
  const [[ofFirst], [ofSecond]] = ends;
  const shared = [...ofFirst.keys()].filter((partner) => ofSecond.has(partner));
  const weakestLink = (partner) => Math.min(...ends.map(([links]) => topChance[links.get(partner)] ?? 1));
  const columnsOfPartners = [
    [[...ofFirst.keys()].filter((partner) => !ofSecond.has(partner)), COLUMNS.firstOnly, -1],
    [shared, COLUMNS.shared, 0],
    [[...ofSecond.keys()].filter((partner) => !ofFirst.has(partner)), COLUMNS.secondOnly, 1],
  ];
  const links = [link(entry, ends[0][1], ends[1][1])];
  const nodes = [];
  for (const [partners, x, side] of columnsOfPartners) {
    partners.toSorted((a, b) => weakestLink(b) - weakestLink(a)).slice(0, MOST_PARTNERS).forEach((partner, rank) => {
      const place = [x, MIDDLE + PARTNER_SPACING * (Math.floor(rank / 2) + 1) * (rank % 2 ? 1 : -1)];
      for (const [itsLinks, end] of ends) if (itsLinks.has(partner)) links.push(link(itsLinks.get(partner), end, place));
      nodes.push(node(partner, place, side));
    });
  }
  byId("neighbourhood").replaceChildren(...links, ...nodes, node(first, ends[0][1], 0, true), node(second, ends[1][1], 0, true));
  byId("partners").textContent = `${first} has ${counted(ofFirst.size, "other partner")} in the table and ${second} has `
    + `${withCommas(ofSecond.size)}. They share ${withCommas(shared.length)}.`;
}

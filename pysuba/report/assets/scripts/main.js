// Connects the controls to the table, and starts the page.
function update() {
  const above = byId("above").valueAsNumber;
  const found = search({
    text: byId("search").value,
    category: byId("category")?.value,
    above: Number.isNaN(above) ? null : above,
    onlyWithin: byId("within")?.checked,
  });
  byId("search").rows = Math.min(4, byId("search").value.split("\n").length);
  fill(byId("notes"), found.notes.map((note) => element("p", {}, note)));
  byId("within")?.parentElement.toggleAttribute("hidden", !found.isList);
  byId("make-up").hidden = !found.isList || !found.named.length;
  if (!byId("make-up").hidden) fill(byId("make-up").querySelector("tbody"), makeUp(found.named));
  showFound(found);
  choose(view.entries[0]);
}

byId("filters").addEventListener("input", update);
update();
byId("trouble").hidden = true;
byId("explorer").hidden = false;

const svgAddress = (text) => `data:image/svg+xml,${encodeURIComponent(text)}`;
for (const link of document.querySelectorAll(".save")) {
  link.href = "#";
  link.addEventListener("click", () => {
    const chart = link.closest("figure").querySelector("img, svg");
    link.href = chart.src ?? svgAddress(new XMLSerializer().serializeToString(chart));
  });
}

// Charts that are folded away come last, so that the table does not wait for them.
for (const image of document.querySelectorAll("img[data-packed]")) {
  image.src = svgAddress(await unpackText(image.dataset.packed));
}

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
  if (pairs) byId("within").parentElement.hidden = found.listSize < 3;
  showMakeUp(found);
  showFound(found);
  choose(view.entries[0]);
}

byId("filters").addEventListener("input", update);
update();
byId("trouble").hidden = true;
byId("explorer").hidden = false;

for (const link of document.querySelectorAll(".save")) {
  link.href = "#";
  link.addEventListener("click", () => (link.href = link.closest("figure").querySelector("img").src));
}

// Charts that are folded away come last, so that the table does not wait for them.
for (const image of document.querySelectorAll("img[data-packed]")) {
  image.src = `data:image/svg+xml,${encodeURIComponent(await unpackText(image.dataset.packed))}`;
}

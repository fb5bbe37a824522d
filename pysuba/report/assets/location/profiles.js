// Draws the chosen protein on each profile's charts, from what profiles.py packs.
// A protein's bytes say how far along an axis it lies: first on the map's two, then at each measurement.
const MISSING = 255;
const profiles = await Promise.all(settings.profiles.map(async ({ proteins, places }, number) => {
  const names = JSON.parse(await unpackText(proteins));
  const bytes = new Uint8Array(await unpack(places));
  const width = bytes.length / names.length;
  return {
    section: document.querySelectorAll(".profile")[number],
    bytesOf: new Map(names.map((name, at) => [name, bytes.subarray(at * width, (at + 1) * width)])),
  };
}));

// Gives a function from shares of a panel's two axes to a point in its chart.
function placer(panel) {
  const [left, bottom, right, top] = panel.dataset.frame.split(" ").map(Number);
  return (x, y) => [left + x * (right - left), bottom + y * (top - bottom)];
}

function drawProfiles(protein) {
  for (const { section, bytesOf } of profiles) {
    for (const earlier of section.querySelectorAll(".chosen")) earlier.remove();
    const [x, y, ...values] = Array.from(bytesOf.get(protein) ?? [], (byte) => (byte === MISSING ? null : byte / (MISSING - 1)));
    section.querySelector(".note").textContent = x === undefined ? `has no measurement of ${protein}` : "";
    if (x === undefined) continue;
    const look = { class: "chosen", fill: "none", stroke: "black", "stroke-linecap": "round", "stroke-linejoin": "round" };
    const map = section.querySelector(".map [data-frame]");
    const [cx, cy] = placer(map)(x, y);
    map.append(svgElement("circle", { cx, cy, r: 5, "stroke-width": 2, ...look }));
    for (const panel of section.querySelectorAll(".markers [data-frame]")) {
      const place = placer(panel);
      // The line breaks at a missing value. A step of no length shows a value that stands alone.
      const steps = values.map((value, at) => (
        value === null ? "" : `${(values[at - 1] ?? null) === null ? "M" : "L"}${place((at + 0.5) / values.length, value)}h0`
      ));
      panel.append(svgElement("path", { d: steps.join(""), "stroke-width": 1, ...look }));
    }
  }
}

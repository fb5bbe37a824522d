// Takes the matching rows away: as a file, on the clipboard, or on paper.

// Text that a spreadsheet would run as a formula gains an apostrophe, as it does in pysuba's .csv files.
function field(value) {
  if (typeof value === "number") return value < 0 ? "" : String(value);
  const text = new RegExp(settings.formula, "s").test(value) ? `'${value}` : value;
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function asTsv() {
  const rows = view.entries.map((entry) => columns.map((column) => column.value(entry)));
  return [columns.map((column) => column.name), ...rows].map((values) => `${values.map(field).join("\t")}\n`).join("");
}

byId("download").onclick = () => {
  const file = new Blob([asTsv()], { type: "text/tab-separated-values" });
  element("a", { href: URL.createObjectURL(file), download: `${noun}s.tsv` }).click();
};

byId("copy").onclick = async () => {
  const button = byId("copy");
  try {
    await navigator.clipboard.writeText(asTsv());
    button.textContent = "Copied";
  } catch {
    button.textContent = "The browser refused. Use Download.";
  }
  setTimeout(() => (button.textContent = "Copy"), 3000);
};

// Printing opens every folded section, and lists every row of a search. The whole table would run to thousands of pages.
let beforePrinting = null;

function prepareToPrint() {
  if (beforePrinting) return;
  beforePrinting = { closed: [...document.querySelectorAll("details:not([open])")], first: view.first };
  for (const details of beforePrinting.closed) details.open = true;
  const typed = byId("search").value.trim();
  byId("searched").textContent = typed && `Search: ${typed.replace(/\s*\n\s*/g, ", ")}`;
  if (typed || view.found.filter) turnTo(0, view.entries.length);
}

function restoreAfterPrinting() {
  if (!beforePrinting) return;
  for (const details of beforePrinting.closed) details.open = false;
  turnTo(beforePrinting.first);
  beforePrinting = null;
}

addEventListener("beforeprint", prepareToPrint);
addEventListener("afterprint", restoreAfterPrinting);
matchMedia("print").onchange = (event) => (event.matches ? prepareToPrint() : restoreAfterPrinting());

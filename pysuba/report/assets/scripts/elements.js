// Builds pieces of the page. Users' text only ever becomes text nodes.
const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Takes any number of children, which a call with spread arguments cannot.
function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

const row = (...cells) => element("tr", {}, ...cells);
const cell = (...children) => element("td", {}, ...children);
const numberCell = (text) => element("td", { className: "number" }, text);
const swatch = (name) => element("span", { className: "swatch", style: `background: ${colours.get(name)}` });
const tag = (name) => element("span", { className: "tag" }, swatch(name), name);
const bar = (name, from, to) => element("div", {
  className: "bar",
  style: `margin-left: ${100 * Math.min(from, to)}%; width: ${100 * Math.abs(to - from)}%; background: ${colours.get(name)}`,
});

const withCommas = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => `${(100 * share).toFixed(0)}%`;

// As Python's ".4g" writes it, so that a title reads as it does from `pysuba explain`.
function significant(number) {
  const rounded = +number.toPrecision(4);
  return rounded > 0 && rounded < 1e-4 ? rounded.toExponential().replace(/-([0-9])$/, "-0$1") : String(rounded);
}

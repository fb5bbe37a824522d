// The chosen entry's evidence, as `pysuba explain` gives it.
function showEntry(entry) {
  const [subject, rival] = subjectAndRival(entry);
  byId("entry-title").textContent = headline(entry, subject, rival);
  byId("entry-note").textContent = whyUncalled(entry);
  showVerdict(entry);
  drawEntry(entry);
  showWaterfall(entry, categories[subject], categories[rival]);
}

function whyUncalled(entry) {
  if (!informed[entry]) return "No source says anything about this protein, so it has no call.";
  return topChance[entry] < settings.threshold ? `This is below the threshold of ${settings.threshold}, so it has no call.` : "";
}

// The name and the words of a part of the waterfall, and any papers. The parts: opening, sources, any softening.
function wordsOf(part, entry) {
  const { opening, sources, closing } = settings;
  if (part < opening.length) return opening[part];
  const [name, number] = sources[part - opening.length] ?? [];
  if (name === undefined) return [closing[0], softenings[entry]];
  const [words, ...papers] = statements[said(number, entry)];
  const profile = said(number, entry) ? settings.compared.indexOf(name) : -1;
  return [name, profile < 0 ? words : `resembles ${categories[resembles(profile, entry)]} (${words})`, ...papers];
}

function showWaterfall(entry, subject, rival) {
  const parts = [...settings.opening, ...settings.sources, ...settings.closing].map((_, place) => order(place, entry));
  const steps = parts
    .map((part) => ({ logOdds: hundredths(part, entry) / 100, text: wordsOf(part, entry) }))
    .filter(({ text: [, words] }) => words !== "");
  const ends = [0];
  for (const { logOdds } of steps) ends.push(ends.at(-1) + logOdds);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const across = (end) => (end - low) / (high - low || 1);
  byId("waterfall").style.setProperty("--even", `${100 * across(0)}%`);
  byId("sides").replaceChildren(element("span", {}, `←\u00a0${rival}`), element("span", {}, `${subject}\u00a0→`));
  fill(byId("waterfall").tBodies[0], steps.map(({ logOdds, text: [name, words, papers, further] }, place) => row(
    cell(element("b", {}, name), " ", element("span", {}, words), papers ? citations(papers, further) : ""),
    cell(bar(logOdds >= 0 ? subject : rival, across(ends[place]), across(ends[place + 1]))),
    numberCell((logOdds >= 0 ? "+" : "−") + Math.abs(logOdds).toFixed(2)),
    numberCell((thousandths(place, entry) / 1000).toFixed(3)),
  )));
}

function citations(papers, further) {
  const [pattern, address] = settings.pubmed;
  const links = papers.flatMap((paper) => {
    const id = paper.match(new RegExp(pattern, "i"))?.[1];
    const written = paper.replace(/^\p{L}(?=[\p{L}'-]*[ ,])/u, (letter) => letter.toUpperCase()); // A run lowers an author's name.
    return ["; ", id ? element("a", { href: `${address}${id}/`, target: "_blank", rel: "noreferrer" }, paper) : written];
  });
  return element("small", {}, "Papers: ", ...links.slice(1), further ? ` and ${further} more` : "");
}

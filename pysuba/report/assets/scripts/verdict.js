// How far the chosen entry's call can be trusted, from the same numbers as the verdict of `pysuba explain`.
function showVerdict(entry) {
  const [low, high, supporters, strongest, without, likeIt, percentRight] = [...Array(7).keys()].map((at) => verdicts(at, entry));
  const probability = (thousandth) => (thousandth / 1000).toFixed(3);
  const facts = [
    low >= 0 && ["90% interval", `${probability(low)} to ${probability(high)}`],
    [settings.sourcesAreGrouped ? "Independent sources for it" : "Sources for it", String(supporters)],
    supporters > 0 && [`Without ${settings.independentSources[strongest].join(" and ")}, the strongest`, probability(without)],
    likeIt > 0 && [`Of ${withCommas(likeIt)} held-out ${noun}s like it`, `${percentRight}% ${settings.cameTrue}`],
  ];
  fill(byId("verdict"), facts.filter(Boolean).map(([name, value]) => (
    element("div", {}, element("dt", {}, name), element("dd", {}, value))
  )));
  byId("no-record").hidden = likeIt > 0;
}

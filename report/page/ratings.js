// The table of ratings, with each interval drawn, and a sequential test's verdict.

/**
 * An axis that holds every interval, with a few round numbers on it.
 * @param {Bot[]} bots
 */
function axisFor(bots) {
  const ends = bots.flatMap(({ strength, margin }) =>
    strength === null ? [] : [strength - (margin || 0), strength + (margin || 0)],
  );
  if (ends.length === 0) return { marks: [], percent: () => 0 };
  const padding = (Math.max(...ends) - Math.min(...ends)) / 30 || 1;
  const low = Math.min(...ends) - padding;
  const span = Math.max(...ends) + padding - low;
  const power = 10 ** Math.floor(Math.log10(span / 4));
  const step = power * ([1, 2, 5].find((size) => size * power >= span / 4) || 10);
  const marks = [];
  for (let count = Math.ceil(low / step); count * step <= low + span; ++count) {
    marks.push(count * step);
  }
  return { marks, percent: (/** @type {number} */ value) => (100 * (value - low)) / span };
}

/** @type {(element: HTMLElement, percent: number) => HTMLElement} */
function placed(element, percent) {
  element.style.left = `${percent}%`;
  return element;
}

/** @type {(bot: Bot, axis: ReturnType<typeof axisFor>) => HTMLElement} */
function plotOf({ strength, margin }, { marks, percent }) {
  const plot = make("div", ...marks.map((mark) => placed(make("i.rule"), percent(mark))));
  if (strength === null) return plot;
  if (margin !== null) {
    const interval = placed(make("i.interval"), percent(strength - margin));
    interval.style.width = `${percent(strength + margin) - percent(strength - margin)}%`;
    plot.append(interval);
  }
  plot.append(placed(make("i.dot"), percent(strength)));
  return plot;
}

/** @param {Summary} summary */
function showRatings({ bots, solo, groups, neighbours }) {
  const axis = axisFor(bots);
  const largest = Math.max(...bots.map((bot) => Math.abs(bot.strength || 0)));
  const places = largest >= 100 ? 0 : solo ? 2 : 1;
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
  const labels = axis.marks.map((mark) =>
    placed(make("span", compact.format(mark || 0).replace("-", "−")), axis.percent(mark)),
  );
  const tallies = solo ? ["Matches"] : ["Won", "Drawn", "Lost"];
  const heading = make(
    "tr",
    make("th"),
    make("th.name", "Bot"),
    make("th.plot", make("div", ...labels)),
    make("th", solo ? "Mean" : "Elo"),
    make("th"),
    ...tallies.map((title) => make("th.wide-only", title)),
  );
  const rows = bots.map((bot, place) => {
    const { strength, margin, wins, draws, losses } = bot;
    const counts = solo ? [wins + draws + losses] : [wins, draws, losses];
    return make(
      "tr",
      make("td.faint", String(place + 1)),
      nameTag("td", bot.name),
      make("td.plot", plotOf(bot, axis)),
      make("td", make("b", strength === null ? "–" : figure(strength, places))),
      make("td.faint.left", margin === null ? "" : `±${figure(margin, places)}`),
      ...counts.map((count) => make("td.faint.wide-only", figure(count))),
    );
  });
  if (groups > 1) {
    heading.append(make("th", "Group"));
    rows.forEach((row, place) => row.append(make("td", String(bots[place].group + 1))));
  }
  byId("ratings-title").append(
    solo ? "Mean scores" : "Ratings",
    make("span.faint", "with 95% intervals"),
  );
  byId("rating-table").append(heading, ...rows);
  byId("neighbours").append(neighbours.trim());
}

/** @param {Verdict} verdict */
function showVerdict({ sentence, evidence, hypotheses, llr, lower, upper }) {
  byId("verdict").hidden = false;
  byId("sentence").append(sentence);
  byId("evidence").append(evidence);
  byId("hypotheses").append(hypotheses);
  placed(byId("llr"), 100 * Math.min(1, Math.max(0, (llr - lower) / (upper - lower))));
}

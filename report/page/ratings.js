// The table of ratings, with each lead's margin drawn, and a sequential test's verdict.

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

// Leaves out columns until the table fits, and then the labels of the axis that would collide.
function fitRatings() {
  const section = byId("ratings");
  section.className = "";
  for (const saving of ["no-tally", "no-plot"]) {
    if (byId("rating-table").offsetWidth > byId("rating-frame").offsetWidth)
      section.classList.add(saving);
  }
  let free = -Infinity;
  section.querySelectorAll("th.plot span").forEach((label) => {
    const { left, right } = label.getBoundingClientRect();
    /** @type {HTMLElement} */ (label).style.visibility = left < free ? "hidden" : "";
    if (left >= free) free = right + 6;
  });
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
function showRatings({ bots, solo, relative, groups, neighbours, verdict }) {
  const axis = axisFor(bots);
  const largest = Math.max(...bots.map((bot) => Math.abs(bot.strength || 0)));
  const places = solo && largest < 100 ? 2 : 0;
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
  const labels = axis.marks.map((mark) =>
    placed(make("span", compact.format(mark || 0).replace("-", "−")), axis.percent(mark)),
  );
  const rows = [make("tr"), ...bots.map(() => make("tr"))];
  /** @type {(kind: string, title: Node | string, cell: (bot: Bot) => Node | string) => void} */
  const column = (kind, title, cell) => {
    rows[0].append(make(`th${kind}`, title));
    bots.forEach((bot, place) => rows[place + 1].append(make(`td${kind}`, cell(bot))));
  };
  column(".faint", "", (bot) => String(bots.indexOf(bot) + 1));
  rows[0].append(make("th.name", "Bot"));
  bots.forEach(({ name }, place) => rows[place + 1].append(make("td.name", botLink(name, name))));
  // A sequential test has its verdict in place of ratings.
  if (!verdict) column(".plot", make("div", ...labels), (bot) => plotOf(bot, axis));
  if (solo || !verdict) {
    column("", relative ? "% of best" : solo ? "Mean" : "Elo", ({ strength }) =>
      make("b", strength === null ? "–" : figure(strength, places)),
    );
  }
  if (bots.length === 1) {
    column(".faint", "95%", ({ margin }) => (margin === null ? "" : `±${figure(margin, places)}`));
  } else if (!verdict) {
    column(".faint.lead", "Lead on next", (bot) => bot.lead);
    column(".above", "Stronger than", (bot) => bot.strongerThan);
  }
  const tally = verdict ? ".faint" : ".faint.tally";
  if (solo) {
    column(tally, "Matches", (bot) => figure(bot.wins + bot.draws + bot.losses));
  } else {
    column(tally, "Won", (bot) => figure(bot.wins));
    column(tally, "Drawn", (bot) => figure(bot.draws));
    column(tally, "Lost", (bot) => figure(bot.losses));
  }
  if (groups > 1) column("", "Group", (bot) => String(bot.group + 1));
  byId("ratings-title").append(
    relative ? "Relative scores" : solo ? "Mean scores" : verdict ? "Results" : "Ratings",
  );
  if (bots.length > 1 && bots.some((bot) => bot.margin !== null))
    byId("ratings-title").append(make("span.faint.about-plot", "a bar is the margin of a lead"));
  byId("rating-table").append(...rows);
  byId("neighbours").append(neighbours.trim());
}

/** @param {Verdict} verdict */
function showVerdict({ sentence, evidence, hypotheses, llr, lower, upper }) {
  byId("verdict").hidden = false;
  byId("sentence").append(sentence);
  if (llr === null) {
    byId("gauge").remove();
    byId("terms").remove();
    return;
  }
  byId("evidence").append(evidence);
  byId("hypotheses").append(hypotheses);
  placed(byId("llr"), 100 * Math.min(1, Math.max(0, (llr - lower) / (upper - lower))));
}

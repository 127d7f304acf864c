// A view of one bot, which its name leads to, and the search for it. The page's address names the
// bot, so that a link to the view can be passed on.

const MOST_FOUND = 12;

/** @param {string} name */
const folded = (name) => name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

class Lookup {
  /**
   * @param {Summary} summary
   * @param {Player} player
   */
  constructor(summary, player) {
    this.summary = summary;
    this.player = player;
    this.names = [...summary.bots, ...summary.leftOut].map(({ name }) => name);
    const search = inputById("search");
    search.oninput = () => this.search();
    search.onkeydown = ({ key }) => {
      if (key === "Enter") byId("found").querySelector("a")?.click();
    };
    byId("close-bot").onclick = () => {
      location.hash = "";
    };
    addEventListener("hashchange", () => this.open());
    // A link to the bot that is open already changes no address.
    addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a")?.hash === location.hash) this.open();
    });
  }

  search() {
    const wanted = folded(inputById("search").value.trim());
    const found = this.names.filter((name) => folded(name).includes(wanted));
    found.sort((a, b) => Number(folded(b) === wanted) - Number(folded(a) === wanted));
    const items = found.slice(0, MOST_FOUND).map((name) => botLink(name, name));
    if (found.length === 0) items.push(make("span.faint", "No bot has such a name."));
    if (found.length > MOST_FOUND)
      items.push(make("span.faint", `and ${figure(found.length - MOST_FOUND)} more`));
    byId("found").replaceChildren(...(wanted ? items : []));
  }

  open() {
    const { summary } = this;
    const wanted = new URLSearchParams(location.hash.slice(1)).get("bot");
    const place = this.names.indexOf(wanted || "");
    const view = byId("bot");
    view.hidden = place < 0;
    if (place < 0) return;
    inputById("search").value = "";
    this.search();
    byId("bot-name").textContent = wanted;
    if (place < summary.bots.length) {
      byId("bot-rank").textContent = this.standing(place);
      byId("bot-parts").replaceChildren(this.faults(place), this.losses(place), this.log(place));
    } else {
      const { reason } = summary.leftOut[place - summary.bots.length];
      byId("bot-rank").textContent = "Left out of the run, since it could not start.";
      byId("bot-parts").replaceChildren(reason ? make("pre", reason) : "");
    }
    view.querySelectorAll("pre").forEach(scrollToEnd);
    view.scrollIntoView({ block: "start" });
    view.focus({ preventScroll: true });
  }

  /** @param {number} place */
  standing(place) {
    const { bots, solo, relative, verdict } = this.summary;
    const { strength, wins, draws, losses } = bots[place];
    const facts = [strength === null ? "Unranked" : `Rank ${place + 1} of ${figure(bots.length)}`];
    if (strength !== null && solo)
      facts.push(relative ? `${figure(strength, 2)}% of best` : `mean ${figure(strength, 2)}`);
    if (strength !== null && !solo && !verdict) facts.push(`Elo ${figure(strength)}`);
    facts.push(
      solo
        ? counted(wins + draws + losses, "match", "matches")
        : `${figure(wins)} won, ${figure(draws)} drawn, ${figure(losses)} lost`,
    );
    return facts.join(" · ");
  }

  /** @param {number} place */
  faults(place) {
    const rows = faultRows(this.summary, this.player, place);
    return make("div", make("h3", "Faults"), ...(rows.length > 0 ? rows : [make("p", "none")]));
  }

  /** @param {number} place */
  losses(place) {
    const { summary, player } = this;
    const { causes, lost } = summary.bots[place];
    const part = make("div", make("h3", summary.solo ? "How it went out" : "Causes of loss"));
    if (lost === 0) part.append(make("p", "none"));
    const recordings = causes.map(({ match }) => summary.shown.find((one) => one.match === match));
    causes.forEach(({ cause, count }, index) => {
      const bar = make("i");
      bar.style.width = `${(100 * count) / lost}%`;
      const shown = recordings[index];
      const watch = shown ? button("Watch", () => player.watch(shown, place)) : "";
      const text = make("div", make("bdi", cause), bar);
      part.append(make("div.cause", text, make("b", figure(count)), make("span", watch)));
    });
    const rest = causes.reduce((left, { count }) => left - count, lost);
    if (rest > 0) part.append(make("p.faint", `And ${figure(rest)} of other causes.`));
    if (causes.some(({ cause }) => cause.endsWith(", trapped")))
      part.append(make("p.faint", "Trapped: every move was blocked, so the mistake came earlier."));
    if (causes.some(({ cause }) => cause === "outscored"))
      part.append(make("p.faint", "Outscored: it never went out, but another placed better."));
    if (lost > 0 && !recordings.some(Boolean)) part.append(this.anyLoss(place));
    return part;
  }

  /**
   * For a bot whose typical losses found no room.
   * @param {number} place
   */
  anyLoss(place) {
    const { summary, player } = this;
    const shown = summary.shown.find(({ seats }) =>
      seats.some(({ bot, rank }) => bot === place && rank > 1),
    );
    if (!shown) return commandBlock(viewCommand(summary, summary.bots[place].causes[0].match));
    return make(
      "div.offers",
      button("Watch a loss", () => player.watch(shown, place)),
    );
  }

  /** @param {number} place */
  log(place) {
    const { summary } = this;
    const { log, logMatch } = summary.bots[place];
    const part = make("div", make("h3", log ? `Its log in match ${logMatch}` : "Its log"));
    if (log) part.append(make("pre.log", log));
    else if (!summary.hasLogs) part.append(make("p", "Logs were left out."));
    else part.append(make("p", logMatch < 0 ? "none" : `It logged nothing in match ${logMatch}.`));
    return part;
  }
}

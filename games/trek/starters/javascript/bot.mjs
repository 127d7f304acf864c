// A ship that captures planets and fires at enemies in range.
//
// `agon rules trek` describes the view and the actions. Standard error is the bot's log.

// @IMPORTS@

/**
 * Distance and heading (0 is up, 64 is right) to the nearest of `things`, the short way round a
 * world whose edges join.
 * @param {{position: number[]}[]} things
 * @param {any} view
 */
function courseToNearest(things, { size, me }) {
  let best = { distance: Infinity, heading: 0 };
  for (const { position } of things) {
    const [dx, dy] = [0, 1].map(
      (axis) => ((position[axis] - me.position[axis] + 1.5 * size) % size) - size / 2,
    );
    const distance = Math.hypot(dx, dy);
    const heading = Math.round((Math.atan2(dx, -dy) * 128) / Math.PI) & 255;
    if (distance < best.distance) best = { distance, heading };
  }
  return best;
}

/**
 * @param {any} start
 * @param {any} turn
 */
export function choose(start, { view }) {
  const { side } = view.players[start.seat];
  const wanted = view.planets.filter((/** @type {any} */ planet) => planet.owner !== side);
  const planet = courseToNearest(wanted, view);
  // A planet is captured by staying within 900 of it, at speed 2 or less.
  const speed = planet.distance < 700 ? 0 : planet.distance < 1500 ? 2 : 6;

  const enemy = courseToNearest(view.enemies, view);
  let weapon = "hold";
  if (enemy.distance < 5000 && view.me.fuel > 2000) {
    weapon = view.me.reload === 0 ? "phaser" : "torpedo";
  }
  return { heading: planet.heading, speed, shields: true, weapon, aim: enemy.heading };
}

// @MAIN@

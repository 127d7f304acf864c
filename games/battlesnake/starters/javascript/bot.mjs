// A Battlesnake that keeps out of dead ends and eats when it can.
//
// `agon rules battlesnake` describes the view and the actions. Standard error is the bot's log.

// @IMPORTS@

const STEPS = { up: [0, 1], down: [0, -1], left: [-1, 0], right: [1, 0] };

/** @type {(cell: number[], other: number[]) => number} */
const distance = (cell, other) => Math.abs(cell[0] - other[0]) + Math.abs(cell[1] - other[1]);

/**
 * How many free cells can be reached, counting no further than `enough`.
 * @param {number[]} first
 * @param {Set<string>} free
 * @param {number} enough
 */
function roomFrom(first, free, enough) {
  const unseen = new Set(free);
  const reached = unseen.delete(String(first)) ? [first] : [];
  for (const [x, y] of reached) {
    for (const [dx, dy] of Object.values(STEPS)) {
      const cell = [x + dx, y + dy];
      if (reached.length < enough && unseen.delete(String(cell))) reached.push(cell);
    }
  }
  return reached.length;
}

/**
 * @param {any} start
 * @param {any} turn
 */
export function choose(start, { view }) {
  const { width, height } = start.config;
  const { body } = view.snakes[start.seat];
  const free = new Set();
  for (let x = 0; x < width; x++) for (let y = 0; y < height; y++) free.add(String([x, y]));
  const threats = [];
  for (const snake of view.snakes) {
    for (const cell of snake.body.slice(0, -1)) free.delete(String(cell)); // a tail moves on
    // When heads meet, only a longer snake survives.
    if (snake.body !== body && snake.body.length >= body.length) threats.push(snake.body[0]);
  }

  let best = { move: "up", worth: -Infinity };
  for (const [move, [dx, dy]] of Object.entries(STEPS)) {
    const cell = [body[0][0] + dx, body[0][1] + dy];
    const safe = threats.every((head) => distance(cell, head) > 1);
    let toFood = width + height;
    for (const food of view.food) toFood = Math.min(toFood, distance(cell, food));
    const worth = 1000 * roomFrom(cell, free, body.length) + (safe ? 100 : 0) - toFood;
    if (worth > best.worth) best = { move, worth };
  }
  return best.move;
}

// @MAIN@

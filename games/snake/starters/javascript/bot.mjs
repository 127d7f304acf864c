// A snake that makes for the nearest fruit.
//
// `agon rules snake` describes the view and the actions. Standard error is the bot's log.

// @IMPORTS@

const STEPS = { left: [-1, 0], up: [0, -1], right: [1, 0], down: [0, 1] };

/**
 * Opposite edges join, so the short way may be round the back.
 * @param {number} from
 * @param {number} to
 * @param {number} size
 */
function gap(from, to, size) {
  return Math.min(Math.abs(from - to), size - Math.abs(from - to));
}

/**
 * @param {any} start
 * @param {any} turn
 */
export function choose(start, { view }) {
  const { width, height } = start.config;
  const blocked = new Set(view.walls.map(String));
  for (const snake of view.snakes) for (const cell of snake.body) blocked.add(String(cell));
  const [headX, headY] = view.snakes[start.seat].body[0];

  let best = { move: "keep", cost: Infinity };
  for (const [move, [dx, dy]] of Object.entries(STEPS)) {
    const x = (headX + dx + width) % width;
    const y = (headY + dy + height) % height;
    if (blocked.has(String([x, y]))) continue;
    let cost = width + height;
    for (const { cell } of view.fruit) {
      cost = Math.min(cost, gap(x, cell[0], width) + gap(y, cell[1], height));
    }
    if (cost < best.cost) best = { move, cost };
  }
  return best.move;
}

// @MAIN@

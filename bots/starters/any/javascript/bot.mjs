// A bot for @GAME@ that always takes the first action that it may.
//
// `agon rules @GAME@` describes the view and the actions. Standard error is the bot's log.

import { createInterface } from "node:readline";

// turn.view is what this seat can see.
/** @type {(start: any, turn: any) => any} */
const choose = (start, turn) => turn.legal?.[0] ?? JSON.parse(`@ACTION@`);

let start;
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.type === "start") {
    start = message; // holds "seat", "config" and a "seed" for any random choices
    console.log("{}");
  } else if (message.type === "turn") {
    console.log(JSON.stringify({ action: choose(start, message) }));
  }
}

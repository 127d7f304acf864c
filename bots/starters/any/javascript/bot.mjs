// A bot for @GAME@ that always does the same thing.
//
// `agon rules @GAME@` describes the view and the actions. Standard error is the bot's log.

import { createInterface } from "node:readline";

/** @type {(start: any, view: any) => any} */
const choose = () => JSON.parse(`@ACTION@`);

let start;
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.type === "start") {
    start = message; // holds "seat", "config" and a "seed" for any random choices
    console.log("{}");
  } else if (message.type === "turn") {
    console.log(JSON.stringify({ action: choose(start, message.view) }));
  }
}

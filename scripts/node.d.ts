// The little of Node.js that the starter bots use, so that checking them needs no other package.

declare const process: { stdin: unknown };

declare module "node:readline" {
  export function createInterface(options: { input: unknown }): AsyncIterable<string>;
}

// Loads a JavaScript function and calls it on request. See docs/architecture.md for the protocol.
"use strict";
const fs = require("fs");
const vm = require("vm");

// Golfed code assigns to globals freely, so keep our own references.
const { Array, Buffer, JSON, Object, Set, String, Symbol, process } = globalThis;
const evaluate = eval;
const [sourcePath, inputPath] = process.argv.splice(2);

globalThis.require = require;
const builtIn = new Set(Object.getOwnPropertyNames(globalThis));
// Output must have reached the pipe before the reply does.
for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);

function compile(source) {
  try {
    new vm.Script(source, { filename: sourcePath });
    return source;
  } catch (error) {
    // A bare `function(s){...}` is an expression only inside brackets.
    const bracketed = `(${source}\n)`;
    if (!/^\s*function\b/.test(source)) throw error;
    new vm.Script(bracketed, { filename: sourcePath });
    return bracketed;
  }
}

function load() {
  for (const name of Object.getOwnPropertyNames(globalThis)) if (!builtIn.has(name)) delete globalThis[name];
  const source = compile(fs.readFileSync(sourcePath, "utf8"));
  const run = (ending) => evaluate(`${source}\n${ending}\n//# sourceURL=${sourcePath}`);
  const assigned = Array.from(source.matchAll(/function\W+([\w$]+)|([A-Za-z_$][\w$]*)\s*=(?![=>])/g));
  const names = ["f", ...assigned.reverse().map((match) => match[1] ?? match[2])];
  // Names declared with `let` or `const` live only inside the evaluation. A declaration leaves its value alone.
  const value = run(";let $golfHook=globalThis.$golfLookUp=name=>eval(name)");
  const lookUp = globalThis.$golfLookUp;
  delete globalThis.$golfLookUp;
  if (typeof value === "function") return value;
  for (const name of names.filter((name) => !builtIn.has(name))) {
    const candidate = attempt(() => lookUp(name));
    if (typeof candidate === "function") return candidate;
  }
}

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

// Only characters get through, so no object can rig the comparison.
function plain(value, depth = 0) {
  if (typeof value === "string") return value;
  if (value === undefined || value === null) return null;
  if (depth < 2 && typeof value[Symbol.iterator] === "function") {
    return Array.from(value, (item) => plain(item, depth + 1));
  }
  return { type: Array.isArray(value) ? "array" : typeof value };
}

function call(solution, shape) {
  const text = fs.readFileSync(inputPath, "utf8");
  if (shape === "text") return { returned: plain(solution(text)) };
  const rows = text.split("\n");
  const argument = shape === "rows" ? rows : rows.map((row) => Array.from(row));
  return { returned: plain(solution(argument)), argument: plain(argument) };
}

function report(error) {
  const lines = String(error?.stack ?? error).split("\n");
  const own = lines.filter((line) => !/^\s+at /.test(line) || line.includes(sourcePath));
  fs.writeSync(2, own.join("\n") + "\n");
  return { error: "threw an error" };
}

const buffer = Buffer.alloc(64);
let solution;
for (let length; (length = fs.readSync(3, buffer)); ) {
  const request = buffer.toString("latin1", 0, length).trim();
  let reply;
  try {
    if (request === "load") {
      solution = load();
      reply = solution ? {} : { error: "defines no function" };
    } else {
      reply = call(solution, request);
    }
  } catch (error) {
    reply = report(error);
  }
  fs.writeFileSync(4, JSON.stringify(reply) + "\n");
}

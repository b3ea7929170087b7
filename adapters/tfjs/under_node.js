// Serves engine.js under Node, a line of JSON at a time. Arguments: the bundle, engine.js, and the options.

const [bundle, engine, options] = process.argv.slice(2);
// Standard output carries the answers.
console.log = console.error;
globalThis.tf = require(bundle);
require("vm").runInThisContext(require("fs").readFileSync(engine, "utf8"), engine);

(async () => {
  process.stdout.write(`${JSON.stringify([await start(JSON.parse(options)), process.versions.node])}\n`);
  for await (const job of require("readline").createInterface({ input: process.stdin }))
    process.stdout.write(`${await run(job)}\n`);
})();

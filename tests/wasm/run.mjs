// Runs lib.rs, built for wasm32-unknown-unknown with the feature `limits`.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test from "node:test";

const bytes = await readFile(new URL("target/wasm32-unknown-unknown/release/moveset_wasm.wasm", import.meta.url));
const { instance } = await WebAssembly.instantiate(bytes, { host: { milliseconds: () => performance.now() } });
const { exports } = instance;

test("a route keeps off the costly diagonal", () => assert.equal(exports.route(300), 2 * 597 + 9));

for (const name of ["stops_without_a_clock", "stops_by_the_hosts_clock", "stops_at_default_memory"]) {
  test(name, () => assert.equal(exports[name](), 1));
}

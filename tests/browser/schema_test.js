import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Ajv } from "ajv";

const SCENES = join(import.meta.dirname, "../../scenes");

/** @param {...string} words */
function printedJson(...words) {
  return JSON.parse(execFileSync(process.env.SPLOOSH ?? "sploosh", words, { encoding: "utf8" }));
}

/** A scene may hold comments, which JSON.parse refuses. @param {string} path */
function readScene(path) {
  const stringOrComment = /("(?:\\.|[^"\\])*")|\/\/.*|\/\*[^]*?\*\//g;
  return JSON.parse(readFileSync(path, "utf8").replace(stringOrComment, "$1"));
}

/**
 * Every object in a JSON value, with its path.
 * @param {any} value
 * @returns {Generator<[string, any]>}
 */
function* objectsIn(value, path = "") {
  if (value === null || typeof value !== "object") return;
  if (!Array.isArray(value)) yield [path, value];
  for (const [key, member] of Object.entries(value)) yield* objectsIn(member, `${path}/${key}`);
}

const schema = printedJson("schema");
const ajv = new Ajv({ strict: true });
const validate = ajv.compile(schema);

for (const name of readdirSync(SCENES).filter((file) => file.endsWith(".json"))) {
  const path = join(SCENES, name);

  test(`${name} and its resolved form are valid`, () => {
    for (const scene of [readScene(path), printedJson("check", path, "--resolved")])
      assert.ok(validate(scene), ajv.errorsText(validate.errors));
  });

  test(`a misspelt key anywhere in ${name} is invalid`, () => {
    const scene = printedJson("check", path, "--resolved");
    for (const [place, object] of objectsIn(scene)) {
      object.tenson = 1;
      assert.ok(!validate(scene), place);
      delete object.tenson;
    }
  });
}

test("every key has a description", () => {
  const keys = [...objectsIn(schema)].filter(([path]) => /\/properties\/[^/]+$/.test(path));
  assert.ok(keys.length > 100);
  const undescribed = keys.filter(([, key]) => !key.description).map(([path]) => path);
  assert.deepEqual(undescribed, []);
});

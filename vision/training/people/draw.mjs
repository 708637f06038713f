// Draws the art kits that are programs, not pictures, as SVG files under ./drawn.
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

import * as styles from "@dicebear/collection";
import { createAvatar } from "@dicebear/core";

const require = createRequire(import.meta.url);
const { createElement } = require("react");
const { renderToStaticMarkup } = require("react-dom/server");
const doodles = require("react-open-doodles");
const peeps = require("react-peeps");

function save(collection, name, svg) {
  mkdirSync(`drawn/${collection}`, { recursive: true });
  writeFileSync(`drawn/${collection}/${name}.svg`, svg);
}

function render(component, properties) {
  const markup = renderToStaticMarkup(createElement(component, properties));
  return markup.includes("xmlns=")
    ? markup
    : markup.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
}

const AVATARS = [
  ["avatars", "head", ["adventurer", "bigEars", "bigSmile", "croodles", "lorelei"]],
  ["avatars", "person", ["avataaars", "micah", "notionists", "personas", "toonHead"]],
  ["avatars", "robot", ["bottts"]],
  ["other-avatars", "person", ["dylan", "miniavs"]],
];
for (const [collection, kind, names] of AVATARS) {
  for (const name of names) {
    for (let seed = 0; seed < 30; seed++) {
      const options = { seed: `${name}${seed}`, backgroundColor: ["transparent"] };
      save(collection, `${kind}-${name}-${seed}`, createAvatar(styles[name], options).toString());
    }
  }
}

for (const [name, doodle] of Object.entries(doodles)) {
  save("doodles", `person-${name}`, render(doodle, { ink: "#000000", accent: "#ff5678" }));
}

const nth = (choices, n) => Object.keys(choices)[n % Object.keys(choices).length];
for (let n = 0; n < 120; n++) {
  const poses = [peeps.StandingPose, peeps.SittingPose, peeps.StandingPose, peeps.BustPose][n % 4];
  const peep = {
    body: nth(poses, n >> 1),
    face: nth(peeps.Face, n),
    hair: nth(peeps.Hair, n),
    facialHair: n % 5 ? "None" : nth(peeps.FacialHair, n / 5),
    accessory: n % 3 ? "None" : nth(peeps.Accessories, n / 3),
    viewBox: { x: "-700", y: "-200", width: "2800", height: "3600" },
  };
  save("peeps", `person-${n}`, render(peeps.default, peep));
}

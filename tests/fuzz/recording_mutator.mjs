// Changes to a recording: to its characters, its lines, its values and its packed numbers.

const ODD_NUMBERS = [
  0,
  -1,
  1,
  0.05,
  0.5,
  1e-30,
  3,
  255,
  1e4,
  1e6,
  1.5e8,
  1e9,
  2 ** 32,
  1e30,
  1e308,
];
const ODD_VALUES = [null, true, "", "__proto__", "constructor", [], [[]], [0], [0, 0], {}];
const ODD_BYTES = [[0], [1], [2], [127], [128], [0, 255, 127], [255, 255, 255, 255, 15]];

/** Returns a function that gives another changed seed each time. */
export function mutatorFor(seeds, firstState) {
  let state = firstState;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const oneOf = (list) => list[below(list.length)];

  // By kind, or the many frames would leave few changes for the rest.
  const kindOf = (line) => /^\{"kind":"(\w+)"/.exec(line ?? "")?.[1];
  const somePlace = (lines) => {
    const kinds = lines.map(kindOf);
    const kind = oneOf([...new Set(kinds), "frame", "frame"]);
    return oneOf([...kinds.keys()].filter((at) => kinds[at] === kind)) ?? 0;
  };

  const changePacked = (packed) => {
    const bytes = [...Buffer.from(packed, "base64")];
    bytes.splice(
      below(bytes.length + 1),
      below(3),
      ...(below(2) ? oneOf(ODD_BYTES) : [below(256)]),
    );
    return Buffer.from(bytes).toString("base64").replaceAll("=", "");
  };

  const changeValue = (parent) => {
    const key = oneOf(Object.keys(parent)) ?? 0;
    const value = parent[key];
    if (value instanceof Object && below(4)) changeValue(value);
    else if (typeof value === "number" && below(4))
      parent[key] = below(3) ? oneOf(ODD_NUMBERS) : value * oneOf([-1, 2, 1000]);
    else if (parent.kind === "frame" && typeof value === "string" && below(8))
      parent[key] = changePacked(value);
    else if (below(4)) parent[key] = structuredClone(oneOf(below(3) ? ODD_VALUES : ODD_NUMBERS));
    else if (Array.isArray(parent)) parent.splice(Number(key), 1);
    else delete parent[key];
  };

  const changeLine = (lines, at) => {
    const [way, line] = [below(12), lines[at]];
    const donor = way === 1 ? oneOf(seeds).split("\n") : lines;
    if (way === 0) return lines.splice(at, 1);
    if (way <= 2) return lines.splice(at + 1, 0, donor[somePlace(donor)]);
    const record = JSON.parse(line || "{}");
    changeValue(record);
    lines[at] = JSON.stringify(record);
  };

  return () => {
    const lines = oneOf(seeds).split("\n");
    do changeLine(lines, somePlace(lines));
    while (!below(3));
    const text = lines.join("\n");
    const [way, at] = [below(16), text.length - 1 - below(below(text.length) + 1)];
    if (way > 1) return text;
    return text.slice(0, at) + (way ? String.fromCharCode(below(128)) + text.slice(at + 1) : "");
  };
}

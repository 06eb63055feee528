import { randomBytes } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as maptool from "../../src/maptool/format/index.ts";
import {
  contentOf,
  entriesOf,
  IN_CP1252,
  PIXEL,
  sampleAddOn,
  sampleCampaign,
  SMALL_FILES,
  tokenXml,
  zipOf,
} from "./samples.ts";

const { readMapToolFile: read, writeMapToolFile: write, MapToolError } = maptool;
const campaign = write(sampleCampaign());
const tokenWith = (inside: string, others = {}) => zipOf({ "content.xml": tokenXml(inside), ...others });

function refusalOf(bytes: Uint8Array, options = {}) {
  try {
    read(bytes, options);
    return undefined;
  } catch (error) {
    if (error instanceof MapToolError) return error;
    throw error;
  }
}

/** Still over a megabyte when packed, so that it is unpacked piece by piece. */
const NOISE = randomBytes(1_200_000).toString("base64");

function withClaimedSize(size: number, notes = "a".repeat(100_000)) {
  const bytes = Buffer.from(tokenWith(`<notes>${notes}</notes>`));
  bytes.writeUInt32LE(size, bytes.indexOf("PK\x01\x02") + 24);
  return bytes;
}

const doubling = Array.from(
  { length: 40 },
  (_, level) => `<a${level + 1}>${`<b reference="../../a${level}"/>`.repeat(2)}</a${level + 1}>`,
);

test.each([
  ["an empty file", new Uint8Array(), "empty"],
  ["a picture", PIXEL.bytes, "not-maptool"],
  ["another zip", zipOf({ "a.txt": "" }), "not-maptool"],
  ["other XML", Buffer.from("<html/>"), "not-maptool"],
  ["a macro", SMALL_FILES.mtmacro, "macros-or-table"],
  ["a set of macros", SMALL_FILES.mtmacset, "macros-or-table"],
  ["a table", SMALL_FILES.mttable, "macros-or-table"],
  ["half a zip", campaign.subarray(0, 900), "truncated"],
  ["half the XML", zipOf({ "content.xml": contentOf(campaign).slice(0, 900) }), "truncated"],
  ["a campaign named as a token", campaign, "wrong-extension"],
  ["a dangling reference", tokenWith('<id reference="../nothing"/>'), "dangling-reference"],
  ["a reference to itself", tokenWith('<id reference="../id"/>'), "dangling-reference"],
  ["a DOCTYPE", zipOf({ "content.xml": `<!DOCTYPE a [<!ENTITY b "c">]>${tokenXml("&b;")}` }), "doctype"],
  ["tags that do not match", tokenWith("<x>1</y>"), "damaged"],
  ["a word for a number", tokenWith("<x>left</x>"), "damaged"],
  ["an entry larger than it says", withClaimedSize(10), "damaged"],
  ["a large entry that is larger than it says", withClaimedSize(10, NOISE), "damaged"],
  ["an entry smaller than it says", withClaimedSize(200_000), "damaged"],
  ["an entry of gigabytes", withClaimedSize(3e9), "too-large"],
  ["references that double forty times", tokenWith(`<a0/>${doubling.join("")}`), "too-large"],
  ["endless nesting", tokenWith("<a>".repeat(5000)), "too-deep"],
  ["an add-on zipped with its folder", zipOf({ "mine/library.json": "{}" }), "misplaced-manifest"],
])("%s is refused, by name", (_, bytes, code) => {
  expect(refusalOf(bytes, { name: "é.rptok" })).toMatchObject({ code, message: expect.stringMatching(/^é\.rptok: /) });
});

test("a large entry that tells the truth is read whole", () => {
  expect(read(tokenWith(`<notes>${NOISE}</notes>`)).token.notes === NOISE).toBe(true);
});

test("the limits can be lowered", () => {
  expect(refusalOf(campaign, { limits: { entries: 2 } })?.code).toBe("too-many-entries");
  expect(refusalOf(campaign, { limits: { expandedBytes: 2000 } })?.code).toBe("too-large");
});

const descriptors = Object.fromEntries(
  ["a", "b", "c"].map((digit) => [`assets/${digit.repeat(32)}`, `<a>${"<b/>".repeat(400)}</a>`]),
);

test.each([
  ["elements", tokenWith("<a/>".repeat(1000))],
  ["attributes", tokenWith(`<a${' b=""'.repeat(1000)}/>`)],
  ["text", tokenWith(`<a>${"b".repeat(50_000)}</a>`)],
  ["entities", tokenWith(`<a>${"&lt;".repeat(2000)}</a>`)],
  ["line ends", tokenWith(`<a>${"\r".repeat(2000)}</a>`)],
  ["comments", tokenWith(`<a>${"b<!---->".repeat(2000)}</a>`)],
  ["references to a text", tokenWith(`<a>${"b".repeat(10_000)}</a>${'<c reference="../a"/>'.repeat(10)}`)],
  [
    "empty objects",
    tokenWith(`<macroPropertiesMap>${"<entry><int>1</int><m/></entry>".repeat(120)}</macroPropertiesMap>`),
  ],
  ["several entries", tokenWith("", descriptors)],
])("the limit on elements counts %s", (_, bytes) => {
  expect(refusalOf(bytes, { limits: { elements: 1000 } })?.code).toBe("too-large");
  expect(refusalOf(bytes, { limits: { elements: 3000 } })).toBeUndefined();
});

test("letters that are not in UTF-8 are noticed in an image's name too", () => {
  const entry = `assets/${PIXEL.id}`;
  const file = read(
    tokenWith("", { [entry]: Buffer.from("<a><name>épée</name></a>", "latin1"), [`${entry}.png`]: PIXEL.bytes }),
  );
  expect(file.warnings).toMatchObject([{ code: "unreadable-letters", subject: "\ufffdp\ufffde" }]);
});

test("letters that are not in UTF-8 give a warning, and a copy keeps their bytes", () => {
  const file = read(IN_CP1252, { name: "old.rptok" });
  expect(file.warnings).toEqual([
    { code: "unreadable-letters", subject: "Zo\ufffd", message: expect.stringMatching(/^old\.rptok: /) },
  ]);
  expect(entriesOf(write(file))).toEqual(entriesOf(IN_CP1252));
});

test.each([
  ["1.19.0", 1],
  ["2.0", 1],
  ["1.18.9", 0],
  ["1.3.b87", 0],
  ["DEVELOPMENT", 0],
])("version %s gives %i warning", (version, count) => {
  const file = read(
    tokenWith("", {
      "properties.xml": `<map><entry><string>version</string><string>${version}</string></entry></map>`,
    }),
  );
  expect(file.warnings.map(({ code }) => code)).toEqual(Array(count).fill("newer-version"));
});

test("a missing image only warns", () => {
  const { warnings } = read(write({ ...sampleCampaign(), assets: new Map() }), { name: "A.CMPGN" });
  expect(warnings).toEqual([
    { code: "missing-image", subject: PIXEL.id, message: `A.CMPGN: the image ${PIXEL.id} is missing.` },
  ]);
});

test.each(["utf8", "utf16le"] as const)("XML saved by an editor in %s reads like the original", (encoding) => {
  const xml = `\uFEFF<?xml version="1.0"?>\r\n<!-- mine -->${tokenXml("\r\n<name >Zoé</name >\r\n<notes><![CDATA[a<\r\n]]>b&#233;</notes>")}\r\n`;
  expect(read(Buffer.from(xml, encoding)).token).toMatchObject({ name: "Zoé", notes: "a<\nbé" });
});

const splices = fc.array(fc.tuple(fc.double({ min: 0, max: 1, noNaN: true }), fc.nat(), fc.nat(30)), {
  minLength: 1,
  maxLength: 3,
});

test("damaged bytes give our own error, or the same entries", () => {
  const survives = fc.property(splices, (changes) => {
    const bytes = campaign.slice();
    for (const [, at, value] of changes) bytes[at % bytes.length] ^= value * 8 + 1;
    if (!refusalOf(bytes))
      expect(Object.values(entriesOf(write(read(bytes))))).toEqual(Object.values(entriesOf(campaign)));
  });
  fc.assert(survives, { seed: 2, numRuns: 1000 });
});

test.each([
  ["campaign", campaign],
  ["add-on", write(sampleAddOn())],
])("damage inside a valid %s archive gives only our own errors", (_, file) => {
  const entries = entriesOf(file);
  const texts = Object.keys(entries).filter((name) => !/\.png$|libraries\/assets/.test(name));
  const junk = fc.constantFrom(
    "",
    "<",
    ">",
    "&",
    '"',
    "-",
    "\n",
    "x",
    "<null/>",
    "<entry/>",
    ' reference=".."',
    "[]",
    "null",
  );
  const survives = fc.property(
    fc.constantFrom(...texts, texts[0], texts[0]),
    splices,
    junk,
    (name, changes, insert) => {
      let text = entries[name];
      for (const [share, seed, length] of changes) {
        const at = seed % (text.length + 1);
        // Dropping a whole line often leaves good XML, and so reaches further into the reader.
        text =
          share < 0.5
            ? text
                .split("\n")
                .toSpliced(seed % 500, 1)
                .join("\n")
            : text.slice(0, at) + insert + text.slice(at + length);
      }
      const bytes = zipOf({ ...entries, [name]: text });
      if (!refusalOf(bytes)) expect(write(read(bytes)).length).toBeGreaterThan(0);
    },
  );
  fc.assert(survives, { seed: 3, numRuns: 600 });
});

// Holds the pages to what old browsers can do, by MDN's tables. It prints a line for each use of something newer.
// Something newer may be used in a script that asks `"name" in …` first, and in a style sheet inside `@supports`.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = join(dirname(fileURLToPath(import.meta.url)), "..");
const require = createRequire(join(ROOT, ".venv", "node_modules", "any.js"));
const [acorn, cssTree, tables, ts] = ["acorn", "css-tree", "@mdn/browser-compat-data", "typescript"].map(require);

const STATIC = resolve(process.argv[2] ?? join(ROOT, "referee/dashboard/static"));
const PAGES = ["tv.html", "index.html"];
// `ecmaVersion` is the latest edition whose syntax both have in full. Only a host's page loads anything with `import()`.
const ANYONE = { chrome: 79, safari: 14, ecmaVersion: 2019 };
const HOST = { chrome: 85, safari: 14, ecmaVersion: 2021 };
// A browser that lacks these only looks plainer, or scrolls otherwise.
const HARMLESS = new Set(["accent-color", "outline", "touch-action"]);

const faults = [];

/** Says which browser lacks a feature, if any does. */
function lackerOf(feature, { chrome, safari }) {
  const support = feature?.__compat?.support;
  const hasIt = (browser, floor) =>
    [support[browser]].flat().some(({ version_added: since, flags, prefix, alternative_name: alias }) => {
      return !flags && !prefix && !alias && Number.parseFloat(String(since).replace("≤", "")) <= floor;
    });
  if (!support) return null;
  return (!hasIt("chrome", chrome) && `Chromium ${chrome}`) || (!hasIt("safari", safari) && `Safari ${safari}`);
}

function report(file, line, what, lacker) {
  if (lacker) faults.push(`${relative(STATIC, file)}:${line}: ${lacker} lacks ${what}`);
}

/** Gives the floor of each script that these lead to. */
function floorsOf(entries) {
  const floors = new Map();
  const later = [];
  const visit = (file, floor) => {
    if (floors.has(file)) return;
    floors.set(file, floor);
    const code = readFileSync(file, "utf8").replace(/\/\*\*[\s\S]*?\*\//g, "");
    for (const [, how, path] of code.matchAll(/\b(from |import |import\()"(\.[^"]+)"/g)) {
      if (how === "import(") later.push(resolve(dirname(file), path));
      else visit(resolve(dirname(file), path), floor);
    }
  };
  for (const file of entries) visit(file, ANYONE);
  for (const file of later) visit(file, HOST);
  return floors;
}

function checkSyntax(file, { ecmaVersion, chrome }) {
  const code = readFileSync(file, "utf8").replaceAll("import(", "require("); // of 2020, but both have long had it
  try {
    acorn.parse(code, { ecmaVersion, sourceType: "module" });
  } catch (error) {
    report(file, error.loc.line, `this syntax: ${error.message}`, `Chromium ${chrome}`);
  }
}

const INTERFACES = { ...tables.api, ...tables.javascript.builtins };
const GLOBALS = { ...INTERFACES, ...tables.api.Window };

/** Gives MDN's entries for a member of a type. If the type is unknown, it gives those of every type. */
function entriesFor(checker, type, name, floor) {
  const memberOf = (owner) => INTERFACES[owner]?.[name] ?? INTERFACES[owner]?.[`${name}_static`];
  const namesOf = (each) => [
    each.getSymbol()?.name.replace(/^Readonly|Constructor$/g, ""),
    ...(each.isUnionOrIntersection() ? each.types : (each.target ?? each).getBaseTypes?.() || []).flatMap(namesOf),
  ];
  const isUnknown = type.flags & ts.TypeFlags.Any;
  const owners = isUnknown ? ["Array", "String", "Element"] : namesOf(checker.getApparentType(type));
  // A type that is too new itself has been reported, or asked for, where the script came by it.
  const old = owners.filter((owner) => !lackerOf(INTERFACES[owner], floor));
  return old.map(memberOf).filter((entry) => entry?.__compat);
}

/** Looks up each member and each global that a script uses, by the types that TypeScript finds for them. */
function checkNames(program, file, floor) {
  const [checker, source] = [program.getTypeChecker(), program.getSourceFile(file)];
  const isBuiltIn = (node) =>
    checker
      .getSymbolAtLocation(node)
      ?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
  const visit = (node) => {
    if (ts.isIdentifier(node) && !source.text.includes(`"${node.text}" in `)) {
      const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
      const entries = isMember
        ? entriesFor(checker, checker.getTypeAtLocation(node.parent.expression).getNonNullableType(), node.text, floor)
        : [isBuiltIn(node) && GLOBALS[node.text]].filter(Boolean);
      const lackers = entries.map((entry) => lackerOf(entry, floor));
      const { line } = source.getLineAndCharacterOfPosition(node.getStart());
      report(file, line + 1, node.text, lackers.every(Boolean) && lackers[0]);
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
}

/** Gives the name and MDN's entry of one piece of a style sheet. */
function featureOf(node, declaration) {
  const { properties, selectors, types } = tables.css;
  switch (node.type) {
    case "Declaration":
      return [node.property, !HARMLESS.has(node.property) && properties[node.property]];
    case "Identifier":
      return [`${declaration?.property}: ${node.name}`, properties[declaration?.property]?.[node.name]];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`:${node.name}`, selectors[node.name]];
    case "Function":
      return [`${node.name}()`, types[node.name] ?? types.color[node.name] ?? types.gradient[node.name]];
    case "Dimension": {
      const size = { d: "dynamic", s: "small", l: "large" }[/^([dsl])v[hw]$/.exec(node.unit)?.[1]];
      return [node.unit, types.length[size ? `viewport_percentage_units_${size}` : node.unit]];
    }
    case "Atrule":
      return [`@${node.name}`, tables.css["at-rules"][node.name]];
    case "NestingSelector":
      return ["nesting", selectors.nesting];
    default:
      return [];
  }
}

function checkStyles(file) {
  const sheet = cssTree.parse(readFileSync(file, "utf8"), { positions: true });
  cssTree.walk(sheet, function (node) {
    if (node.type === "Atrule" && node.name === "supports") return this.skip;
    const [name, feature] = featureOf(node, this.declaration);
    report(file, node.loc?.start.line, name, lackerOf(feature, ANYONE));
    if (node.type === "Rule" && /^(?=.*display:(inline-)?flex)(?=.*gap:)/.test(cssTree.generate(node.block))) {
      report(file, node.loc.start.line, "gap in a flex box", lackerOf(tables.css.properties.gap.flex_context, ANYONE));
    }
    return undefined;
  });
}

const markup = PAGES.map((page) => readFileSync(join(STATIC, page), "utf8")).join("");
const linked = new Set([...markup.matchAll(/"\/static\/([^"]+)"/g)].map(([, path]) => join(STATIC, path)));
const floors = floorsOf([...linked].filter((file) => file.endsWith(".js")));
const options = { allowJs: true, strict: true, target: ts.ScriptTarget.ESNext, types: [] };
const program = ts.createProgram([...floors.keys(), join(ROOT, ".ci/pages.d.ts")], options);
for (const [file, floor] of floors) {
  checkSyntax(file, floor);
  checkNames(program, file, floor);
}
for (const file of linked) if (file.endsWith(".css")) checkStyles(file);
console.log(faults.join("\n") || `${floors.size} scripts and their style sheets need nothing that is too new.`);
process.exitCode = faults.length ? 1 : 0;

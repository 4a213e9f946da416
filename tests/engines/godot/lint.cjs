// Checks GDScript files for syntax and for gdlint's names and line length; and those under src/
// for a type on every declaration and for private names that nothing uses.
const { readFileSync } = require("node:fs");
const Parser = require("tree-sitter");
const GDScript = require("tree-sitter-gdscript");

const MOST_COLUMNS = 100;
const TAB = "    ";
const SNAKE = /^_?[a-z][a-z0-9_]*$/;
const PASCAL = /^[A-Z][A-Za-z0-9]*$/;
const NAME_STYLES = {
  function_definition: SNAKE,
  variable_statement: SNAKE,
  signal_statement: SNAKE,
  class_definition: PASCAL,
  enum_definition: PASCAL,
  const_statement: /^([A-Z][A-Z0-9_]*|[A-Z][A-Za-z0-9]*)$/,
};
const TYPE_FIELDS = {
  function_definition: "return_type",
  constructor_definition: "return_type",
  lambda: "return_type",
  variable_statement: "type",
  const_statement: "type",
  for_statement: "type",
};

function* descend(node) {
  yield node;
  for (const child of node.children) yield* descend(child);
}

function* formFaults(node) {
  if (node.type === "ERROR" || node.isMissing) yield "syntax error";
  const name = NAME_STYLES[node.type] && node.isNamed && node.childForFieldName("name");
  if (name && !NAME_STYLES[node.type].test(name.text)) yield `"${name.text}" is in the wrong case`;
}

function* sourceFaults(node, text) {
  if (!node.isNamed) return;
  if (TYPE_FIELDS[node.type] && !node.childForFieldName(TYPE_FIELDS[node.type])) yield "no type";
  if (node.parent?.type === "parameters" && !node.type.startsWith("typed_")) {
    yield `parameter "${node.text}" has no type`;
  }
  const name = node.childForFieldName("name")?.text ?? "";
  const isPreload = node.type === "const_statement" && node.text.includes("preload(");
  const isPrivate = node.type === "variable_statement" && name.startsWith("_");
  if ((isPreload || isPrivate) && text.match(new RegExp(`\\b${name}\\b`, "g")).length === 1) {
    yield `"${name}" is never used`;
  }
}

function* faults(path, parser) {
  const text = readFileSync(path, "utf8");
  for (const [row, line] of text.split("\n").entries()) {
    if (line.replaceAll("\t", TAB).length > MOST_COLUMNS) yield [row, "the line is too long"];
    if (/^\t* |\s$/.test(line)) yield [row, "stray white space"];
  }
  for (const node of descend(parser.parse(text).rootNode)) {
    const found = [...formFaults(node), ...(path.startsWith("src/") ? sourceFaults(node, text) : [])];
    for (const fault of found) yield [node.startPosition.row, fault];
  }
}

const parser = new Parser();
parser.setLanguage(GDScript);
for (const path of process.argv.slice(2)) {
  for (const [row, fault] of faults(path, parser)) {
    console.error(`${path}:${row + 1}: ${fault}`);
    process.exitCode = 1;
  }
}

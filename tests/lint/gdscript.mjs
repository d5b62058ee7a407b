// Checks the style of the GDScript files that it is given. Godot itself checks their types.
import { readFileSync } from "node:fs";
import Parser from "tree-sitter";
import grammar from "tree-sitter-gdscript";

const MOST_COLUMNS = 110;
const NAMINGS = {
    function_definition: /^_?[a-z][a-z0-9_]*$/,
    variable_statement: /^_?[a-z][a-z0-9_]*$/,
    signal_statement: /^[a-z][a-z0-9_]*$/,
    const_statement: /^[A-Z][A-Za-z0-9_]*$/,
    class_definition: /^[A-Z][A-Za-z0-9]*$/,
};

const nameOf = (node) => node.childForFieldName("name")?.text;

function complain({ path }, row, finding) {
    console.error(`${path}:${row + 1}: ${finding}`);
    process.exitCode = 1;
}

function parse(path) {
    const text = readFileSync(path, "utf8");
    const parser = new Parser();
    parser.setLanguage(grammar);
    return { path, text, root: parser.parse(text, null, { bufferSize: text.length + 1 }).rootNode };
}

function checkLines(script) {
    script.text.split("\n").forEach((line, row) => {
        if (line.replaceAll("\t", "    ").length > MOST_COLUMNS) {
            complain(script, row, `the line is longer than ${MOST_COLUMNS} columns`);
        }
        if (/^\t* |\s$/.test(line)) {
            complain(script, row, "the line is indented with spaces, or ends in one");
        }
    });
}

function checkSyntaxAndNames(script) {
    if (script.root.hasError) {
        complain(script, script.root.descendantsOfType("ERROR")[0]?.startPosition.row ?? 0, "a syntax error");
    }
    for (const node of script.root.descendantsOfType(Object.keys(NAMINGS))) {
        if (!NAMINGS[node.type].test(nameOf(node))) {
            complain(script, node.startPosition.row, `the name ${nameOf(node)} has the wrong case`);
        }
    }
}

for (const script of process.argv.slice(2).map(parse)) {
    checkLines(script);
    checkSyntaxAndNames(script);
}

// Checks the syntax and style of the GDScript files that it is given. Godot 4 is not at hand to run the addon,
// so this also holds the addon to the calls in godot_calls.json, and to the rules that only Godot 4 enforces.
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
const checkedCalls = JSON.parse(readFileSync(new URL("godot_calls.json", import.meta.url), "utf8"));

const nameOf = (node) => node.childForFieldName("name")?.text;
const isInAddon = ({ path }) => path.includes("/addons/");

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

/** Godot 3 lets a variable and a function of one class share a name. */
function checkMembers(script) {
    for (const body of [script.root, ...script.root.descendantsOfType("class_body")]) {
        const members = body.namedChildren.filter(({ type }) => type in NAMINGS);
        members.forEach((member, position) => {
            if (members.map(nameOf).indexOf(nameOf(member)) < position) {
                complain(script, member.startPosition.row, `two members are called ${nameOf(member)}`);
            }
        });
    }
}

function checkCalls(script, ownNames) {
    const lists = script.path.includes("/runtime/") ? [checkedCalls.both] : [checkedCalls.both, checkedCalls.godot4];
    const allowed = new Set([...ownNames, ...lists.flatMap(Object.values).flat()]);
    for (const call of script.root.descendantsOfType(["call", "attribute_call"])) {
        const name = call.firstNamedChild.text;
        if (!allowed.has(name)) {
            const remedy = "look it up in the class reference, and add it to godot_calls.json";
            complain(script, call.startPosition.row, `${name}() is not known to suit Godot 4; ${remedy}`);
        }
    }
}

const scripts = process.argv.slice(2).map(parse);
const ownNames = scripts.filter(isInAddon).flatMap(({ root }) =>
    root.descendantsOfType("function_definition").map(nameOf));
for (const script of scripts) {
    checkLines(script);
    checkSyntaxAndNames(script);
    if (isInAddon(script)) {
        checkMembers(script);
        checkCalls(script, ownNames);
    }
}

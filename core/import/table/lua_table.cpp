#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"
#include "core/import/table/code_in_tables.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <memory>
#include <unordered_map>
#include <unordered_set>

namespace statewick::importing {
namespace {

/// What a first pass finds in a file of Lua.
struct LuaOutline {
    struct Table {
        std::size_t offset = 0;
        /// What it, or the call around it, is assigned to.
        std::string_view name = {};
        bool hasEvents = false;
        bool hasStart = false;
        bool hasRows = false;
    };

    std::vector<Table> machines = {};
    /// Where the value of each name is, or nothing if it is assigned more than once.
    std::unordered_map<std::string_view, std::optional<std::size_t>> constants = {};
    /// Those that code may add to.
    std::unordered_set<std::string_view> changed = {};
    /// The functions outside any table whose names start with `on`.
    Json::Object callbacks = {};
};

/// Reads literals, and the constants that they name. Any other code is kept as text, and never run.
class LuaLiteralParser {
public:
    explicit LuaLiteralParser(std::string_view text)
        : m_text(text), m_stepsLeft(20 * text.size() + 500'000) {}

    LuaOutline outline() {
        LuaOutline found;
        std::vector<LuaOutline::Table> open;
        std::string_view assigned;
        std::string_view previous;
        int blocks = 0;
        bool isAtComma = false;
        for (skipBlanks(); m_at < m_text.size() && !m_error; skipBlanks()) {
            const std::size_t begin = m_at;
            const bool followsComma = std::exchange(isAtComma, peek() == ',');
            if (peek() == '"' || peek() == '\'' || longBracketLevel()) {
                string();
            } else if (const std::string_view name = dottedName(); !name.empty()) {
                const bool isAssigned = accept('=') && peek() != '=';
                blocks += blocksOpenedBy(name);
                if (isAssigned && !open.empty()) {
                    noteKey(name, open.back());
                } else if (open.empty() && (isAssigned || previous == "function")) {
                    // What is one of several, or is assigned only if some code runs, has no one value.
                    const bool isFixed = !followsComma && (blocks == 0 || previous == "local");
                    noteDefinition(name, begin, isFixed, found);
                }
                if (name == "for" || ((name == "function" || previous == "function") && accept('('))) {
                    noteParams(found);
                }
                if (previous.starts_with("table.") ||
                    (peek() == '[' && !longBracketLevel() && isAssignedByKey())) {
                    found.changed.insert(name);
                }
                assigned = isAssigned ? name : assigned;
                previous = name;
            } else if (accept('{')) {
                open.push_back({begin, std::exchange(assigned, {})});
            } else if (m_text[m_at++] == '}' && !open.empty()) {
                closeTable(open, found);
            }
        }
        while (!open.empty()) {
            closeTable(open, found);
        }
        return found;
    }

    Result<Json> parse(std::size_t offset, const LuaOutline& outline) {
        m_outline = &outline;
        m_at = offset;
        Json table = value(0);
        return m_error ? Result<Json>(*m_error) : table;
    }

    /// The constants that were read although code may add to them, with their places.
    const std::map<std::string_view, std::size_t>& changedConstants() const { return m_changedConstants; }
    const std::optional<Error>& error() const { return m_error; }

private:
    static int blocksOpenedBy(std::string_view word) {
        return isOneOf(word, {"function", "if", "do", "repeat"}) ? 1
               : isOneOf(word, {"end", "until"})                 ? -1
                                                                 : 0;
    }

    /// Those of a function or a loop hide a constant of the same name.
    void noteParams(LuaOutline& found) {
        do {
            skipBlanks();
            found.constants[word()].reset();
        } while (accept(','));
    }

    /// At the bracket of `rows[#rows + 1] =`.
    bool isAssignedByKey() const {
        constexpr std::size_t longestKey = 100;
        const std::string_view ahead = m_text.substr(m_at, longestKey);
        const std::string_view after = trimmed(ahead.substr(std::min(ahead.find(']'), ahead.size() - 1) + 1));
        return after.starts_with('=') && !after.starts_with("==");
    }

    void noteKey(std::string_view key, LuaOutline::Table& table) {
        table.hasEvents = table.hasEvents || key == "events" || key == "initialState";
        table.hasStart = table.hasStart || isOneOf(key, {"initial", "initialState", "callbacks"});
        if (const std::size_t value = m_at; key == "events") {
            table.hasRows = table.hasRows || (accept('{') && accept('{'));
            m_at = m_error ? m_at : value;
        }
    }

    void noteDefinition(std::string_view name, std::size_t offset, bool isFixed, LuaOutline& found) const {
        if (const auto [constant, isNew] = found.constants.try_emplace(name, m_at); !isNew || !isFixed) {
            constant->second.reset();
        }
        if (const std::string_view last = name.substr(name.find_last_of(".:") + 1);
            last.starts_with("on") && last != name) {
            found.callbacks.push_back({std::string(last), codeInTable(name, {}, offset), offset});
        }
    }

    static void closeTable(std::vector<LuaOutline::Table>& open, LuaOutline& found) {
        const LuaOutline::Table table = open.back();
        open.pop_back();
        if (table.hasEvents && (table.hasStart || table.hasRows)) {
            // What looks like a machine inside one is its data.
            while (!found.machines.empty() && found.machines.back().offset > table.offset) {
                found.machines.pop_back();
            }
            found.machines.push_back(table);
        }
    }

    /// `a`, `a.b` or `a:b`.
    std::string_view dottedName() {
        const std::size_t begin = m_at;
        while (!word().empty() && (peek() == '.' || peek() == ':') && isWordByte(peek(1))) {
            ++m_at;
        }
        return m_text.substr(begin, m_at - begin);
    }

    bool isAtEndOfValue() {
        skipBlanks();
        return m_at == m_text.size() || std::string_view(",;}]").find(peek()) != std::string_view::npos;
    }

    /// Moves to the end of an expression, through any functions in it.
    void skipCode() {
        for (int open = 0; (open > 0 || !isAtEndOfValue()) && m_at < m_text.size(); skipBlanks()) {
            if (peek() == '"' || peek() == '\'' || longBracketLevel()) {
                string();
            } else if (const std::string_view name = dottedName(); !name.empty()) {
                open += blocksOpenedBy(name);
            } else {
                const char sign = m_text[m_at++];
                open += sign == '(' || sign == '{' || sign == '['   ? 1
                        : sign == ')' || sign == '}' || sign == ']' ? -1
                                                                    : 0;
            }
        }
    }

    /// The literal that the file gives a name, or the table that holds it.
    std::optional<Json> constantNamed(std::string_view name, int depth) {
        const auto found = m_outline->constants.find(name);
        const std::size_t dot = name.rfind('.');
        if (found == m_outline->constants.end() || !found->second) {
            const std::optional<Json> table = found == m_outline->constants.end() &&
                                                      dot != std::string_view::npos && depth < bounds::nesting
                                                  ? constantNamed(name.substr(0, dot), depth + 1)
                                                  : std::nullopt;
            const Json* member = table ? table->find(name.substr(dot + 1)) : nullptr;
            return member ? std::optional(*member) : std::nullopt;
        }
        if (depth >= bounds::nesting || !m_beingRead.insert(name).second) {
            return std::nullopt;
        }
        if (m_outline->changed.contains(name)) {
            m_changedConstants.try_emplace(name, *found->second);
        }
        const std::size_t back = std::exchange(m_at, *found->second);
        std::optional<Json> json = accept('{') ? table(m_at - 1, depth + 1) : scalar();
        m_stepsLeft -= std::min(m_stepsLeft, m_at - *found->second);
        if (m_stepsLeft == 0) {
            fail(
                back,
                phrase("with its constants written out, this table is past the limit of 20 times the size of "
                       "its file; write it more plainly"));
        }
        skipBlanks();
        json = std::string_view(".+-*/").find(peek()) == std::string_view::npos ? json : std::nullopt;
        m_at = m_error ? m_at : back;
        m_beingRead.erase(name);
        return json;
    }

    Json code(std::size_t begin, int depth) {
        m_at = m_error ? m_at : begin;
        const std::string_view name = dottedName();
        const bool isName = !name.empty() && !isDigit(name[0]) && isAtEndOfValue();
        if (std::optional<Json> constant = isName ? constantNamed(name, depth) : std::nullopt) {
            return std::move(*constant);
        }
        m_at = m_error ? m_at : begin;
        skipCode();
        return codeInTable(isName ? name : trimmed(m_text.substr(begin, m_at - begin)),
                           std::string(isName ? name.substr(name.rfind('.') + 1) : ""), begin);
    }

    char peek(std::size_t ahead = 0) const {
        return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : '\0';
    }

    void fail(std::size_t offset, std::string message) {
        if (!m_error) {
            m_error = errorAt(m_text, offset, std::move(message));
        }
        m_at = m_text.size();
    }

    void skipBlanks() {
        while (true) {
            m_at = std::min(m_text.find_first_not_of(" \t\n", m_at), m_text.size());
            if (peek() != '-' || peek(1) != '-') {
                return;
            }
            m_at += 2;
            if (longBracketLevel()) {
                string();
            } else {
                m_at = std::min(m_text.find('\n', m_at), m_text.size());
            }
        }
    }

    bool accept(char sign) {
        skipBlanks();
        const bool isThere = peek() == sign;
        m_at += isThere ? 1 : 0;
        return isThere;
    }

    std::string_view word() {
        const std::size_t begin = m_at;
        while (isWordByte(peek())) {
            ++m_at;
        }
        return m_text.substr(begin, m_at - begin);
    }

    /// The number of equals signs in `[==[`, if that comes next.
    std::optional<std::size_t> longBracketLevel() const {
        std::size_t level = 0;
        while (peek() == '[' && peek(level + 1) == '=') {
            ++level;
        }
        return peek() == '[' && peek(level + 1) == '[' ? std::optional(level) : std::nullopt;
    }

    std::string string() {
        const std::size_t begin = m_at;
        if (const std::optional<std::size_t> level = longBracketLevel()) {
            const std::size_t start = begin + *level + (peek(*level + 2) == '\n' ? 3 : 2);
            const std::string closing = withReplaced(m_text.substr(begin, *level + 2), "[", "]");
            const std::size_t end = m_text.find(closing, start);
            if (end != std::string_view::npos) {
                m_at = end + *level + 2;
                return std::string(m_text.substr(start, end - start));
            }
        } else {
            std::string content;
            for (++m_at; m_at < m_text.size() && peek() != '\n';) {
                const char byte = m_text[m_at++];
                if (byte == m_text[begin]) {
                    return asValidText(content);
                }
                if (byte == '\\') {
                    appendEscaped(content);
                } else {
                    content += byte;
                }
            }
        }
        fail(begin, phrase("this text is never closed; end it as it starts"));
        return {};
    }

    std::uint32_t digits(std::size_t most, int base) {
        std::uint32_t number = 0;
        const std::string_view part = m_text.substr(m_at, most);
        m_at += static_cast<std::size_t>(
            std::from_chars(part.data(), part.data() + part.size(), number, base).ptr - part.data());
        return number;
    }

    void appendEscaped(std::string& content) {
        if (isDigit(peek()) || m_at == m_text.size()) {
            content += static_cast<char>(digits(3, 10));
            return;
        }
        const char letter = m_text[m_at++];
        const std::size_t known = std::string_view("abfnrtv").find(letter);
        if (letter == 'x') {
            content += static_cast<char>(digits(2, 16));
        } else if (letter == 'u' && accept('{')) {
            appendCodePoint(content, digits(8, 16));
            accept('}');
        } else if (letter == 'z') {
            m_at = std::min(m_text.find_first_not_of(" \t\n", m_at), m_text.size());
        } else {
            content += known == std::string_view::npos ? letter : "\a\b\f\n\r\t\v"[known];
        }
    }

    std::optional<Json> scalar() {
        if (peek() == '"' || peek() == '\'' || longBracketLevel()) {
            return Json(string());
        }
        const std::size_t end = std::min(m_text.find_first_of(",;}] \t\n", m_at), m_text.size());
        const std::string_view spelling = m_text.substr(m_at, end - m_at);
        m_at = end;
        if (spelling == "nil" || spelling == "true" || spelling == "false") {
            return spelling == "nil" ? Json() : Json(spelling == "true");
        }
        const Result<ParsedJson> number = parseJson(spelling);
        return number && number->root.isNumber() ? std::optional(number->root) : std::nullopt;
    }

    Json value(int depth) {
        skipBlanks();
        const std::size_t begin = m_at;
        if (depth > bounds::nesting) {
            fail(begin, nestedTooDeeply());
        }
        const bool isTable = accept('{');
        std::optional<Json> json = isTable ? table(begin, depth) : scalar();
        if (!json || (depth > 0 && !isTable && !isAtEndOfValue())) {
            json = code(begin, depth);
        }
        json->setOffset(begin);
        return std::move(*json);
    }

    /// The key of the field that comes next, with its equals sign. Nothing for an item of a list.
    std::optional<std::string> key(int depth) {
        const std::size_t begin = m_at;
        std::string name;
        if (!longBracketLevel() && accept('[')) {
            const Json inner = value(depth + 1);
            name = codeOfTable(inner).value_or(inner.text());
            accept(']');
        } else {
            name = word();
        }
        if (m_at > begin && accept('=') && peek() != '=') {
            return name;
        }
        m_at = m_error ? m_at : begin;
        return std::nullopt;
    }

    Json table(std::size_t begin, int depth) {
        Json::Array items;
        Json::Object members;
        std::unordered_map<std::string, std::size_t> places;
        while (!m_error && !accept('}')) {
            const std::size_t offset = m_at;
            if (m_at == m_text.size()) {
                fail(begin, phrase("this is never closed; add a } after what it holds"));
            } else if (const std::optional<std::string> name = key(depth); !name) {
                items.push_back(value(depth + 1));
            } else {
                // In Lua a later key takes the place of an earlier one.
                const std::size_t place = places.try_emplace(*name, members.size()).first->second;
                members.resize(places.size());
                members[place] = {*name, value(depth + 1), offset};
            }
            if (!accept(',') && !accept(';') && peek() != '}' && m_at < m_text.size()) {
                fail(m_at,
                     phrase("a comma or a } must come here, and code is never run; write a plain value"));
            }
        }
        if (members.empty()) {
            return items;
        }
        for (std::size_t index = 0; index < items.size(); ++index) {
            members.push_back({std::to_string(index + 1), items[index], items[index].offset()});
        }
        return members;
    }

    std::string_view m_text;
    std::size_t m_at = 0;
    const LuaOutline* m_outline = nullptr;
    std::unordered_set<std::string_view> m_beingRead;
    std::map<std::string_view, std::size_t> m_changedConstants;
    /// Constants that name each other could make a small file stand for a huge table.
    std::size_t m_stepsLeft;
    std::optional<Error> m_error;
};

Result<ForeignMachine> readLuaTable(std::string_view text, const LuaOutline::Table& table,
                                    const LuaOutline& outline) {
    LuaLiteralParser parser(text);
    const Result<Json> root = parser.parse(table.offset, outline);
    Result<ForeignMachine> machine = root ? readTableOfLibrary(*root, outline.callbacks, text) : root.error();
    if (!machine) {
        return machine;
    }
    for (const auto& [name, place] : parser.changedConstants()) {
        machine->lose({}, place, changedByOtherCode(name));
    }
    for (const char* key : {".events", ".initial", ".callbacks"}) {
        if (const std::string part = std::string(table.name) + key;
            outline.changed.contains(part) || outline.constants.contains(part)) {
            machine->lose({}, table.offset, changedByOtherCode(part));
        }
    }
    return machine;
}

} // namespace

bool looksLikeLua(std::string_view text) {
    return !LuaLiteralParser(text).outline().machines.empty();
}

FoundMachines findLuaTables(std::string_view text) {
    LuaLiteralParser parser(text);
    const auto outline = std::make_shared<const LuaOutline>(parser.outline());
    std::vector<FoundMachine> found;
    for (const LuaOutline::Table& table : outline->machines) {
        found.push_back({std::string(table.name), table.offset,
                         [outline, table, text] { return readLuaTable(text, table, *outline); }});
    }
    if (found.empty()) {
        return parser.error().value_or(
            Error{phrase("there is no table with 'events' here; write it as in: {}",
                         "return { initial = \"A\", events = { ... } }")});
    }
    return found;
}

} // namespace statewick::importing

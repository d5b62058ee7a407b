#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"
#include "core/import/table/code_in_tables.h"
#include "core/import/table/lua_outline.h"
#include "core/import/table/lua_scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <unordered_map>

namespace statewick::importing {
namespace {

/// Reads literals, and the constants that they name. Any other code is kept as text, and never run.
class LuaLiteralParser : LuaScanner {
public:
    explicit LuaLiteralParser(std::string_view text)
        : LuaScanner(text), m_stepsLeft(20 * text.size() + 500'000) {}

    Result<Json> parse(std::size_t offset, const LuaOutline& outline) {
        m_outline = &outline;
        m_at = offset;
        Json table = value(0);
        return m_error ? Result<Json>(*m_error) : table;
    }

    /// The constants that were read although code may add to them, with their places.
    const std::map<std::string_view, std::size_t>& changedConstants() const { return m_changedConstants; }

private:
    /// The literal that the file gives a name, or that it has in the table that holds it. Null if there is
    /// none.
    const Json* constantNamed(std::string_view name, int depth) {
        if (const auto known = m_constants.find(name);
            known != m_constants.end() || depth >= bounds::nesting) {
            return known == m_constants.end() ? nullptr : known->second;
        }
        const auto found = m_outline->constants.find(name);
        if (const std::size_t dot = name.rfind('.'); found == m_outline->constants.end()) {
            const bool isInTable =
                dot != std::string_view::npos && constantNamed(name.substr(0, dot), depth + 1);
            return isInTable && m_constants.contains(name) ? m_constants.find(name)->second : nullptr;
        }
        // It is none while it is read, in case it names itself.
        m_constants.emplace(name, nullptr);
        if (!found->second) {
            return nullptr;
        }
        if (m_outline->changed.contains(name)) {
            m_changedConstants.try_emplace(name, *found->second);
        }
        const std::size_t back = std::exchange(m_at, *found->second);
        std::optional<Json> json = accept('{') ? table(m_at - 1, depth + 1) : scalar();
        skipBlanks();
        if (json && std::string_view(".+-*/").find(peek()) == std::string_view::npos) {
            remember(std::string(name), m_values.emplace_back(std::move(*json)));
        }
        m_at = m_error ? m_at : back;
        return m_constants.find(name)->second;
    }

    /// With its members, but for those that are assigned to by their own names.
    void remember(const std::string& name, const Json& value) {
        m_constants[name] = &value;
        for (const Json::Member& member : value.members()) {
            if (const std::string inner = fmt::format("{}.{}", name, member.key);
                spend(inner.size()) && !m_outline->constants.contains(inner)) {
                remember(inner, member.value);
            }
        }
    }

    bool spend(std::size_t steps) {
        m_stepsLeft -= std::min(m_stepsLeft, steps);
        if (m_stepsLeft == 0) {
            fail(
                m_at,
                phrase("with its constants written out, this table is past the limit of 20 times the size of "
                       "its file; write it more plainly"));
        }
        return m_stepsLeft > 0;
    }

    Json code(std::size_t begin, int depth) {
        m_at = m_error ? m_at : begin;
        const std::string_view name = dottedName();
        const bool isName = !name.empty() && !isDigit(name[0]) && isAtEndOfValue();
        if (const Json* constant = isName ? constantNamed(name, depth) : nullptr) {
            return spend(toText(*constant).size()) ? *constant : Json();
        }
        m_at = m_error ? m_at : begin;
        skipCode();
        return codeInTable(isName ? name : trimmed(m_text.substr(begin, m_at - begin)),
                           std::string(isName ? name.substr(name.rfind('.') + 1) : ""), begin);
    }

    std::optional<Json> scalar() {
        if (isAtString()) {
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

    const LuaOutline* m_outline = nullptr;
    std::deque<Json> m_values;
    std::map<std::string, const Json*, std::less<>> m_constants;
    std::map<std::string_view, std::size_t> m_changedConstants;
    /// Constants that name each other could make a small file stand for a huge table.
    std::size_t m_stepsLeft;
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
    return !outlineLua(text).machines.empty();
}

FoundMachines findLuaTables(std::string_view text) {
    const auto outline = std::make_shared<const LuaOutline>(outlineLua(text));
    std::vector<FoundMachine> found;
    for (const LuaOutline::Table& table : outline->machines) {
        found.push_back({std::string(table.name), table.offset,
                         [outline, table, text] { return readLuaTable(text, table, *outline); }});
    }
    if (found.empty()) {
        return outline->error.value_or(
            Error{phrase("there is no table with 'events' here; write it as in: {}",
                         "return { initial = \"A\", events = { ... } }")});
    }
    return found;
}

} // namespace statewick::importing

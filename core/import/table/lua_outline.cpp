#include "core/import/table/lua_outline.h"

#include "core/base/text.h"
#include "core/import/model/words.h"
#include "core/import/table/code_in_tables.h"
#include "core/import/table/lua_scanner.h"

namespace statewick::importing {
namespace {

class LuaOutliner : LuaScanner {
public:
    explicit LuaOutliner(std::string_view text) : LuaScanner(text) {}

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
            if (isAtString()) {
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
        found.error = m_error;
        return found;
    }

private:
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
        table.hasEvents = table.hasEvents || isOneOf(key, {"events", "states", "initialState"});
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
};

} // namespace

LuaOutline outlineLua(std::string_view text) {
    return LuaOutliner(text).outline();
}

} // namespace statewick::importing

#pragma once

#include "core/import/model/foreign_machine.h"
#include "core/import/model/words.h"

#include <unordered_set>

namespace statewick::importing {

/// Things by name, in the order that they were first met. They never move.
template <class T>
class OrderedMap {
public:
    using Entry = std::pair<const std::string, T>;

    OrderedMap() = default;
    OrderedMap(OrderedMap&&) noexcept = default;

    T& operator[](const std::string& name) {
        const auto [entry, isNew] = m_entries.try_emplace(name);
        if (isNew) {
            m_order.push_back(&*entry);
        }
        return entry->second;
    }
    T* find(const std::string& name) {
        const auto found = m_entries.find(name);
        return found == m_entries.end() ? nullptr : &found->second;
    }
    const std::vector<Entry*>& inOrder() const { return m_order; }

private:
    std::unordered_map<std::string, T> m_entries;
    std::vector<Entry*> m_order;
};

struct GuessedType {
    std::optional<Type> known;
    /// The file declares it, so it never widens.
    bool isDeclared = false;

    Type settled() const { return known.value_or(Type::Int); }
};

struct VariableSymbol {
    /// Null if only an assignment declares it.
    const ForeignVariable* declared = nullptr;
    /// Of a list, that of its items.
    GuessedType type;
    std::string spelling;
    bool isList = false;
    bool isLost = false;
};

struct FunctionSymbol {
    GuessedType result;
    OrderedMap<GuessedType> params;
    std::string spelling;
    std::string note;
    bool isDelay = false;
    /// The file declares it, so nothing is guessed.
    bool isDeclared = false;
    /// Whether any translated code calls it.
    bool isCalled = false;
};

/// What the names in a machine's code stand for, with their types and their names in the chart.
struct Symbols {
    OrderedMap<VariableSymbol> variables;
    OrderedMap<FunctionSymbol> queries;
    OrderedMap<FunctionSymbol> commands;
    OrderedMap<GuessedType> params;
    /// The spellings of named code.
    OrderedMap<std::string> guards;
    OrderedMap<std::string> actions;
    DistinctNames names;
};

/// Infers each type from how the name is used. What nothing says anything about is an int.
Symbols symbolsOf(ForeignMachine& machine);

} // namespace statewick::importing

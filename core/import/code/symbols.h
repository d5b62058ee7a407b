#pragma once

#include "core/import/model/foreign_machine.h"
#include "core/import/model/words.h"

#include <unordered_set>

namespace statewick::importing {

/// A map by name that remembers the order of insertion. References to its entries stay valid.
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

/// The type of a name, as far as its uses have shown it.
struct GuessedType {
    std::optional<Type> known;
    /// The file declares it, so it never widens.
    bool isDeclared = false;

    Type settled() const { return known.value_or(Type::Int); }
};

struct VariableSymbol {
    /// Null if only an assignment declares it.
    const ForeignVariable* declared = nullptr;
    /// For a list, the type of its items.
    GuessedType type;
    std::string spelling;
    bool isList = false;
    bool isLost = false;
};

/// A game call that the imported code needs. `spelling`, here and above, is its name in the chart.
struct FunctionSymbol {
    GuessedType result;
    OrderedMap<GuessedType> params;
    /// For each param that is given by position, the first name that an argument had. May be empty.
    std::unordered_map<std::string, std::string> suggestedNames;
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
    OrderedMap<FunctionSymbol> tasks;
    OrderedMap<GuessedType> params;
    /// The name in the chart of each named guard and action.
    OrderedMap<std::string> guards;
    OrderedMap<std::string> actions;
    DistinctNames names;
};

/// Infers each type from how the name is used. With nothing to go by, it is an int.
Symbols symbolsOf(ForeignMachine& machine);

} // namespace statewick::importing

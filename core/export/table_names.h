#pragma once

#include "core/expr/distinct_names.h"
#include "core/runtime/definition/definition.h"

#include <unordered_map>
#include <unordered_set>

namespace statewick::inline exports {

/// Gives each guard and action of a plain table a name, and lists the text that each name stands for.
class TableNames {
public:
    explicit TableNames(const Definition& definition);

    // Each is empty where there is no code.
    std::string ofGuard(const SharedCode& guard);
    /// One name for running these blocks in order.
    std::string ofAction(std::initializer_list<SharedCode> blocks);

    Json::Object guards;
    Json::Object actions;

private:
    std::string ownName(const Node& code, const std::string& text, Json::Object& list);
    std::string madeUpName(const std::string& text, std::string_view prefix, Json::Object& list);
    void listNamedPieces(const Node& node);

    const Definition& m_definition;
    DistinctNames m_taken;
    std::unordered_set<std::string> m_listed;
    std::unordered_map<std::string, std::string> m_madeUp;
};

} // namespace statewick::inline exports

#pragma once

#include "core/base/json_fields.h"
#include "core/runtime/definition/definition.h"

namespace statewick {

/// Reads one object of an export. A program wrote it, so a missing or unknown key means damage.
class ExportFields : public JsonFields {
public:
    ExportFields(const Json& object, std::string_view what, FirstError& complaint,
                 std::initializer_list<std::string_view> required);
    /// Complains of any key that was not taken.
    ~ExportFields();
    ExportFields(const ExportFields&) = delete;
    ExportFields& operator=(const ExportFields&) = delete;

    /// Reports `otherwise` as an error unless `holds`. Returns `holds`.
    bool demand(bool holds, std::string_view otherwise);

    std::optional<Value> value(std::string_view key, Type type);
    /// A list of state indices, each above the root and below `stateCount`.
    std::vector<StateIndex> states(std::string_view key, StateIndex stateCount);
    /// Reads a guard or block. Its types are checked later, as it may name what has not been read yet.
    SharedCode code(std::string_view key);

private:
    Node node(const Json& json);

    const Json& m_object;
    FirstError& m_complaint;
};

} // namespace statewick

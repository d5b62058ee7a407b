#pragma once

#include "core/base/json_fields.h"
#include "core/runtime/definition/definition.h"

namespace statewick {

/// One object of an export. A program wrote it, so a key that is missing or unknown means damage.
class ExportFields : public JsonFields {
public:
    ExportFields(const Json& object, std::string_view what, FirstComplaint& complaint,
                 std::initializer_list<std::string_view> required);
    /// Complains of any key that was not taken.
    ~ExportFields();
    ExportFields(const ExportFields&) = delete;
    ExportFields& operator=(const ExportFields&) = delete;

    /// Complains unless `holds`, and returns it.
    bool demand(bool holds, std::string_view otherwise);

    std::optional<Value> value(std::string_view key, Type type);
    /// Indices of states other than the root, of which there are `stateCount` with it.
    std::vector<StateIndex> states(std::string_view key, StateIndex stateCount);
    /// Its types are not checked here, as it may name what is read later.
    SharedCode code(std::string_view key);

private:
    Node node(const Json& json);

    const Json& m_object;
    FirstComplaint& m_complaint;
};

} // namespace statewick

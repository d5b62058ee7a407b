#pragma once

#include "core/base/result.h"
#include "core/chart/chart.h"
#include "core/expr/syntax.h"
#include "core/import/code/foreign_code.h"

#include <map>

namespace statewick::importing {

/// What an export by Statewick declares in the comments or the metadata of another tool's format.
class OwnDeclarations {
public:
    /// Reads an object that has the keys of a chart file.
    static Result<OwnDeclarations> read(const Json& keys);

    /// A chart with the settings and declarations, and no states.
    const Chart& chart() const { return m_chart; }
    const Declaration* find(DeclarationKind kind, const std::string& name) const;
    const std::map<std::string, Type>& paramTypes() const { return m_paramTypes; }
    /// Whether anything but an event has this name.
    bool declares(const std::string& name) const;
    /// Whether a transition that listens to `pattern` could ever be taken.
    bool hasEventFor(const std::string& pattern) const;

    /// The text as it is, if it is in the chart's language and uses nothing new. Absent otherwise.
    ForeignCode code(std::string_view text, CodeKind kind, std::size_t offset) const;

    /// The same for the call of a task.
    ForeignCode task(std::string_view text, std::size_t offset) const;

private:
    Chart m_chart;
    std::map<std::pair<DeclarationKind, std::string>, std::size_t> m_places;
    std::map<std::string, Type> m_paramTypes;
};

} // namespace statewick::importing

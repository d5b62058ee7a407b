#pragma once

#include "core/chart/place.h"
#include "core/runtime/definition/definition.h"
#include "editor/document/chart_document.h"

namespace statewick {

/// What the code fields of one document share. It is made on first use, and deleted with the document.
class CodeContext : public QObject {
    Q_OBJECT

public:
    static CodeContext& of(ChartDocument& document);

    /// The states and declarations that code in `chart` can name. Cached until a name changes.
    std::shared_ptr<const Definition> namesIn(const Chart& chart);
    /// For when a file that the chart uses or includes may have changed.
    void forgetNames() { m_names.reset(); }

signals:
    /// The user wants to see this spot, and edit it.
    void placeWanted(const statewick::Place& place);

private:
    explicit CodeContext(ChartDocument& document);

    const ChartDocument& m_document;
    Chart m_named;
    std::shared_ptr<const Definition> m_names;
};

} // namespace statewick

#pragma once

#include "core/chart/place.h"
#include "core/runtime/definition/definition.h"
#include "editor/document/chart_document.h"

namespace statewick {

/// What all who write in one document share. It is made on first use, and goes with the document.
class CodeContext : public QObject {
    Q_OBJECT

public:
    static CodeContext& of(ChartDocument& document);

    /// What code can name in `chart`, which is the document's or a draft of it. It does not wait for the
    /// check, and is worked out again only when a name has changed.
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

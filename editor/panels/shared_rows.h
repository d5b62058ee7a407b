#pragma once

#include "core/chart/other_charts.h"

#include <QCoreApplication>
#include <QTreeWidgetItem>

namespace statewick {

/// Keeps a section of the outline for each used or included file, with the declarations that it brings.
class SharedRows {
    Q_DECLARE_TR_FUNCTIONS(SharedRows)

public:
    /// Lists the declarations of `files`, in sections above `next`.
    void follow(QTreeWidgetItem& next, OtherCharts files);

    /// The file that a row comes from. Empty for a row of the chart's own.
    static QString fileOf(const QTreeWidgetItem& row);

private:
    static QTreeWidgetItem* newSection(const ChartFile& file, const QFont& heading);

    std::vector<ChartFile> m_listed;
    std::vector<QTreeWidgetItem*> m_sections;
};

} // namespace statewick

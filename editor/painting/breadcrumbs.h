#pragma once

#include "core/chart/chart_index.h"
#include "editor/painting/floating_bar.h"

namespace statewick {

/// A button for each state from the chart down to the open page. Hidden while the whole chart is shown.
class Breadcrumbs : public FloatingBar {
    Q_OBJECT

public:
    explicit Breadcrumbs(QWidget& parent);

    /// `file` is the included chart that the page is in, if any.
    void showPathTo(const ChartIndex& index, StateIndex page, const QString& file);

signals:
    void pageChosen(const statewick::Id& page);
    void fileWanted(const QString& path);

private:
    using Path = std::vector<std::pair<Id, QString>>;

    void addFileButton();

    Path m_path;
    QString m_file;
};

} // namespace statewick

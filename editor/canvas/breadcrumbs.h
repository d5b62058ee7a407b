#pragma once

#include "core/chart/chart_index.h"
#include "editor/canvas/floating_bar.h"

namespace statewick {

/// The way from the chart to the page that is open. It is hidden while that is the whole chart.
class Breadcrumbs : public FloatingBar {
    Q_OBJECT

public:
    explicit Breadcrumbs(QWidget& parent);

    void showPathTo(const ChartIndex& index, StateIndex page);

signals:
    void pageChosen(const statewick::Id& page);

private:
    using Path = std::vector<std::pair<Id, QString>>;

    Path m_path;
};

} // namespace statewick

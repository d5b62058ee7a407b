#pragma once

#include "editor/balance/live_balance.h"
#include "editor/painting/overlays.h"

#include <QStackedWidget>

class QLabel;

namespace statewick {

class Canvas;

/// The chart of a balance, shaded by the time that one case spent in each state, and by how often it took
/// each transition.
class ShadedChart : public QStackedWidget {
    Q_OBJECT

public:
    explicit ShadedChart(const LiveBalance& balance);
    ~ShadedChart() override;

    /// `chart` is a world's template, or 0.
    void showCase(int index, int chart);
    /// Null while there is no chart to show.
    Canvas* canvas() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Shown;

    void follow();
    void shade(const Definition& definition, const Tally& tally);

    const LiveBalance& m_balance;
    QLabel* m_message;
    std::unique_ptr<Shown> m_shown;
    int m_case = 0;
    int m_chart = 0;
    std::unordered_map<Id, QString> m_notes;
};

} // namespace statewick
